# Publishes the site. Under the repository's Settings > Pages, set Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main, master]
  workflow_dispatch:

env:
  # Where Stepthrough comes from: git+https://HOST/OWNER/REPOSITORY@COMMIT, readable without a login.
  STEPTHROUGH_SOURCE: ""

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      # Never by name: a package of that name in an index would be someone else's.
      - name: Install Stepthrough
        run: |
          if [[ "$STEPTHROUGH_SOURCE" != git+* ]]; then
            echo "::error::Set STEPTHROUGH_SOURCE at the top of this workflow to Stepthrough's git URL and commit."
            exit 1
          fi
          pip install "$STEPTHROUGH_SOURCE"
      - id: pages
        uses: actions/configure-pages@v6
      - run: stepthrough build --url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build
          include-hidden-files: true # For .well-known/

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
