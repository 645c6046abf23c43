"""The oldest browsers that a site is made for. They are those that Pyodide supports."""

FLOOR = {"chrome": "112", "firefox": "112", "safari": "16.4"}
