import re

ROUTES = """
DELETE /api/record
GET /api/data
GET /api/games
GET /api/games/current
GET /api/games/{game_id}/file
GET /api/lessons
GET /api/practice
GET /api/record
GET /api/settings
GET /api/status
GET /api/trends
POST /api/attempt
POST /api/data
POST /api/files
POST /api/files/open
POST /api/games
POST /api/games/{game_id}/hint
POST /api/games/{game_id}/move
POST /api/games/{game_id}/open
POST /api/games/{game_id}/proof
POST /api/games/{game_id}/redo
POST /api/games/{game_id}/reply
POST /api/games/{game_id}/resign
POST /api/games/{game_id}/undo
POST /api/games/{game_id}/warning
POST /api/lessons/{name}
POST /api/line
POST /api/practice
POST /api/practice/mistakes
POST /api/review
POST /api/settings
POST /api/values
"""


def test_the_routes_released_are_still_served(server):
    paths = server.app.openapi()["paths"]
    routes = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    assert set(routes) >= set(ROUTES.strip().splitlines())


def test_all_that_the_page_links_to_is_served_from_here(server, client):
    links = re.findall(r'(?:href|src)="([^"#]+)"', client.get(server.url).text)
    assert "static/main.js" in links
    assert {client.get(server.url + link).status_code for link in links} == {200}
