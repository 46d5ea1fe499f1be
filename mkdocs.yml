# `make docs` builds the manual into a site. Its menu is that of docs/README.md.
site_name: tourney
site_dir: build-docs
use_directory_urls: false # So that it also opens from a folder, with no server.
strict: true
theme: {name: readthedocs, highlightjs: false}
validation: {anchors: warn, omitted_files: warn, unrecognized_links: warn}
hooks: [.ci/mkdocs_hooks.py]
extra_css: [site.css]
