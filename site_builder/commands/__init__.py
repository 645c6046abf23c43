"""The commands besides `build`: starting a project, previewing it and exporting a page."""
