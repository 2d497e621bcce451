from fairweather.travel.destinations.cities import read_data
from fairweather.travel.destinations.parts import find_part


def test_every_town_of_every_part_is_found_in_its_country():
    for entry in read_data("parts").splitlines():
        part = find_part(entry.partition(": ")[0].split(" | ")[-1])
        countries = [place.country for place in part.places(seaside=False)]
        assert countries == [town.removesuffix("*")[-2:] for town in part.towns], part.name
