tourney_pytest(release-only)
