"""Named looks. The stylesheet gives each one its colours for the light and the dark theme."""

TONES = (
    *("plain", "ink", "muted", "good", "bad"),
    *("blue", "amber", "violet", "red", "green"),
    *("open", "closed", "current", "path", "g", "h", "f"),
    *("ground", "rough", "steep", "wall"),
)
_CLASSES = {tone: f"t-{tone}" for tone in TONES}


def tone_class(tone: str) -> str:
    try:
        return _CLASSES[tone]
    except KeyError:
        raise ValueError(f"Unknown tone {tone!r}. The tones are {', '.join(TONES)}") from None
