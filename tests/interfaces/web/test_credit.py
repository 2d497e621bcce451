def test_weather_links_its_source_and_the_licence(site):
    card = site.get("parts/now").text
    assert 'href="https://open-meteo.com"' in card
    assert 'href="https://creativecommons.org/licenses/by/4.0/"' in card
