import pytest


@pytest.mark.parametrize(
    ("name", "typed", "understood"),
    [
        ("quiet_hours", "10-7", "22:00 to 07:00"),
        ("quiet_hours", "11pm until half past six", "23:00 to 06:30"),
        ("quiet_hours", "13:00-15:00", "13:00 to 15:00"),
        ("quiet_hours", "never", "off"),
        ("morning", "quarter to 7", "06:45"),
        (
            "free_hours",
            "weekdays 17:30-20:00, Sat/Sun 08:00-20:00",
            "weekdays 17:30-20:00, weekends 08:00-20:00",
        ),
        ("free_hours", "evenings and weekends", "weekdays 18:00-22:00, weekends 08:00-22:00"),
        ("free_hours", "not on Mondays", "Tuesday to Friday 17:30-20:00, weekends 08:00-20:00"),
    ],
)
def test_a_setting_is_confirmed_as_it_was_understood(user, name, typed, understood):
    assert user.do("settings.set", name=name, value=typed).text.endswith(f" now {understood}.")


@pytest.mark.parametrize("name", ["quiet_hours", "morning", "free_hours"])
@pytest.mark.parametrize("typed", ["whenever", "7-9 except on bank holidays", "25:00"])
def test_what_is_read_only_in_part_is_refused(user, name, typed):
    assert not user.call("settings.set", name=name, value=typed).ok
    assert user.do("settings.show").data["settings"][name] is None
