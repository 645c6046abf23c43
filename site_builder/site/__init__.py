"""From articles to a site: what is fresh, where links lead, and every file to publish."""
