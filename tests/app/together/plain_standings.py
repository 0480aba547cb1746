"""The standings by the rule's own words, sharing no code with the tournament."""


def plain_standings(names, games, withdrawn=()):
    """Return (name, points, quotient, discs), best first. A game is (black, white, discs)."""
    results = {name: [] for name in names}
    for black, white, discs in games:
        if white is None:
            results[black].append((None, 1, 32))
        else:
            score = 1 if discs > 32 else 0.5 if discs == 32 else 0
            results[black].append((white, score, discs))
            results[white].append((black, 1 - score, 64 - discs))
    points = {name: sum(score for _, score, _ in own) for name, own in results.items()}
    rows = []
    for name, own in results.items():
        quotient = 0
        for other, _, discs in own:
            is_missing = other is None or other in withdrawn
            quotient += 32 + 6 * points[name] if is_missing else discs + 6 * points[other]
        rows.append((name, points[name], quotient, sum(discs for _, _, discs in own)))
    return sorted(rows, key=lambda row: row[1:], reverse=True)
