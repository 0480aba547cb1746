import re


def test_all_that_the_page_links_to_is_served_from_here(server, client):
    links = re.findall(r'(?:href|src)="([^"#]+)"', client.get(server.url).text)
    assert "static/main.js" in links
    assert {client.get(server.url + link).status_code for link in links} == {200}
