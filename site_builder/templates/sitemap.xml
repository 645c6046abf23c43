<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for uri in indexes + articles|map(attribute="uri")|list %}
<url><loc>{{ absolute(uri) }}</loc></url>
{% endfor %}
</urlset>
