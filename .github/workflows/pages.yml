# Publishes the app with a sample of the public Zheng cells. Set Settings > Pages > Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@49933ea5288caeca8642d1e84afbd3f7d6820020 # v4.4.0
        with:
          node-version: 22
      - name: Build
        # The runner's own conda installs the compiler.
        run: PATH="$PATH:$CONDA/bin" npm run build
      - name: Fetch the public cells
        run: node bin/cellproof.js fetch zheng "$RUNNER_TEMP/zheng"
      - name: Write the site
        run: >-
          node bin/cellproof.js site "$RUNNER_TEMP/site"
          --sample "5,000 sorted human blood cells=$RUNNER_TEMP/zheng" --cells 5000
          --credit "A uniform sample of the cells of Zheng et al. 2017, Nat Commun 8:14049. Data from 10x Genomics, CC BY 4.0."
      - uses: actions/upload-pages-artifact@56afc609e74202658d3ffba0e8f6dda462b719fa # v3.0.1
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@d6db90164ac5ed86f2b6aed7e0febac5b3c0c03e # v4.0.5
