"""Makes small valid expressions at random, with every feature of the notation."""


def any_expression(rng, *, compare=True, pools=3):
    text = _pool(rng)
    for _n in range(rng.randint(0, pools)):
        text = rng.choice(["{}", "{}", "({})", "-({})"]).format(text)
        number = rng.randint(1, 4)
        text += rng.choice([f"+{number}", f"-{number}", f"*{number}", f"/{number}", f"/-{number}"])
        if pools > 1 and rng.random() < 0.4:
            text += rng.choice("+-*") + _pool(rng)
    if compare and rng.random() < 0.5:
        return f"({text}){rng.choice(['>=', '<=', '>', '<', '='])}{rng.choice(['1', '4', 'd3'])}"
    return text


def _pool(rng):
    text = f"{rng.choice([0, 1, 1, 2, 2, 3])}d{rng.choice('34F')}"
    for chance, modifiers in [
        (0.3, ["!>=1" if text.endswith("F") else "!>=3", "!=1"]),
        (0.3, ["ro1", "rr1", "ro<=0ro2", "rr<=0"]),
        (0.5, ["kh", "kl", "kh2", "kl2", "dl", "dh", "dl2", "k0"]),
        (0.15, ["dh", "kl"]),
        (0.3, [">=2", "<=1", "=1"]),
    ]:
        text += rng.choice(modifiers) if rng.random() < chance else ""
    return text
