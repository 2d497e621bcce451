import pytest


@pytest.fixture
def file(tmp_path):
    (tmp_path / "fairweather").mkdir(exist_ok=True)
    return tmp_path / "fairweather" / "settings.toml"


@pytest.mark.parametrize(
    "saved",
    [
        b'units = "imperial"\n',
        b'\xef\xbb\xbfunits = "imperial"\r\n',
        b"# mine\n\n  Units = ' Imperial '",
    ],
)
def test_the_file_as_people_save_it(user, file, saved):
    file.write_bytes(saved)
    assert "°F" in user.do("weather.get").text


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"units = imperial", "not valid TOML"),
        (b'units = "furlongs"', "must be one of metric, imperial, not 'furlongs'"),
        ('units = "metric"'.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_the_cause_and_left_alone(user, file, saved, cause):
    file.write_bytes(saved)
    error = user.call("weather.get").error
    assert cause in error
    assert str(file) in error
    assert file.read_bytes() == saved


def test_setting_keeps_comments_and_a_variable_wins(fw, file):
    file.write_text('# my notes\nUnits = "metric"\n')
    assert fw("config", "set", "units", "imperial").returncode == 0
    assert file.read_text() == '# my notes\nunits = "imperial"\n'
    assert fw("config", "get", "units", FAIRWEATHER_UNITS="metric").stdout == "metric\n"


def test_a_key_is_never_shown_back(fw, file):
    runs = [
        fw("config", "set", "openweathermap_api_key", input="s3cret\n"),
        fw("config"),
        fw("--json", "config", "get", "openweathermap_api_key"),
    ]
    assert "s3cret" in file.read_text()
    assert not any("s3cret" in run.stdout + run.stderr for run in runs)


def test_a_mistyped_name_gets_a_suggestion(fw):
    run = fw("config", "set", "unit", "metric")
    assert (run.returncode, run.stderr.strip()[-19:]) == (1, "Did you mean units?")


def test_settings_under_a_heading_are_not_silently_lost(user, file):
    file.write_text('[fairweather]\nunits = "imperial"\n')
    assert "has a section, [fairweather]" in user.call("weather.get").error


def test_config_names_what_is_not_a_setting_and_gives_a_value_on_one_line(fw, file):
    peers = " ".join(f"peer{number}=http://127.0.0.1:9" for number in range(6))
    file.write_text(f'unit = "imperial"\npeers = "{peers}"\n')
    assert "'unit' is not a setting" in fw("config").stdout
    assert fw("config", "get", "peers").stdout == peers + "\n"


def test_a_listing_points_out_a_value_that_cannot_be_used(user, fw, file):
    file.write_text('units = "imperial."\n')
    assert "must be one of metric, imperial" in user.do("settings.show").text
    assert "must be one of metric, imperial" in fw.json("config")["text"]


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("notify", "json://127.0.0.1:9/a", "jsno://127.0.0.1:9/s3cret"),
        ("notify", "json://127.0.0.1:9/a", "json://127.0.0.1:9/a jsno://127.0.0.1:9/s3cret"),
        ("notify", "json://127.0.0.1:9/a", "   "),
        ("notify", "json://127.0.0.1:9/a", ","),
        ("units", "imperial", " "),
        ("caldav_list", "Home", " "),
        ("caldav_user", "sam", "sam\x1b[A"),
        ("model_url", "http://127.0.0.1:9", "https://"),
        ("model_url", "http://127.0.0.1:9", "http://127.0.0.1:port"),
        ("model_url", "http://127.0.0.1:9", "htp://me:s3cret@127.0.0.1:9"),
        ("openweathermap_api_key", "abc123", "Your key: s3cret"),
        ("omdb_api_key", "abc123", "“s3cret”"),
    ],
)
def test_a_bad_value_is_refused_and_the_old_one_kept(fw, file, name, good, bad):
    file.write_text(saved := f'{name} = "{good}"\n')
    run = fw("config", "set", name, bad)
    assert (run.returncode, name in run.stderr, "s3cret" in run.stderr) == (1, True, False)
    assert file.read_text() == saved
