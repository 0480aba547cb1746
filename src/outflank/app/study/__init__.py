"""Looking into games: opening files, review, analysis and reports."""
