from render.picture import within_limit


def test_alt_text_that_discord_takes_is_kept_whole():
    assert within_limit("die " * 256) == "die " * 256


def test_longer_alt_text_is_cut_after_a_word():
    assert within_limit("die " * 256 + ".") == "die " * 254 + "die…"
