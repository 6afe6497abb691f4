"""Seeded records of every kind that a season can hold."""

from random import Random

NAMES = ("Anna", "Boris", "Vera", "Gleb", "Dina", "Egor")


def preference_game(rng, number):
    table = rng.sample(NAMES, rng.choice((3, 4)))
    head = f"game: preference\ndate: {number % 28 + 1}.{number // 28 + 1}.2026\n"
    head += rng.choice(("", "stake: 0.1\n", "stake: 1/3\n"))
    if rng.random() < 0.15:
        won = rng.randint(1, 90)
        return f"{head}balance: {{{table[0]}: {won}, {table[1]}: 5, {table[2]}: {-won - 5}}}\n"
    lines = [f"{head}players: [{', '.join(table)}]", f"rules: {rng.choice(('sochi', 'leningrad'))}"]
    if rng.random() < 0.2:
        lines.append(f"sheet: {{hill: {{{table[0]}: 7}}}}")
    lines.append("deals:")
    for _ in range(rng.randint(1, 12)):
        if (chance := rng.random()) < 0.08:
            lines.append(f"- {{adjust: {{hill: {{{table[1]}: 3}}}}}}")
        elif chance < 0.16 and len(table) == 3:
            table = [table[-1], *table[:-1], rng.choice([name for name in NAMES if name not in table])]
            lines.append(f"- {{joins: {table[-1]}}}")
        elif chance < 0.16:
            lines.append(f"- {{leaves: {table.pop(0)}}}")
        lines.append(f"- {{dealer: {table[-1]}, {_deal(rng, table[:3])}}}")
        table = [*table[1:], table[0]]
    return "\n".join([*lines, ""])


def _deal(rng, active):
    seat = rng.randrange(3)
    declarer, first, second = active[seat:] + active[:seat]
    taken, other = rng.randint(5, 8), rng.randint(0, 2)
    contract = f"declarer: {declarer}, contract: {rng.randint(8, 9)}H"
    return rng.choice(
        (
            f"contract: all-pass, tricks: {{{declarer}: {taken}, {first}: {other}, {second}: {10 - taken - other}}}",
            f"{contract}, whisters: {first}, tricks: {taken + other}",
            f"{contract}, whisters: both, tricks: {{{declarer}: {taken}, {first}: {other}}}",
            f"{contract}, whisters: none, penalties: {{{second}: 2}}",
            f"declarer: {declarer}, contract: 7NT, half-whist: {second}",
            f"declarer: {declarer}, contract: misere, tricks: {other}",
        )
    )


def scopone_match(rng, _number):
    table = rng.sample(NAMES, 4)
    lines = ["game: scopone", f"players: [{', '.join(table)}]", "rules: {length: 2}"]
    lines += [f"start: [{rng.randint(20, 21)}, 20]"] * (rng.random() < 0.2) + ["deals:"]
    for _ in range(rng.choice((1, 2, 2, 2))):
        cards, diamonds, seven, primiera = rng.choices(table[:2], k=4)
        counts = f"counts: {{cards: {cards}, diamonds: {diamonds}, settebello: {seven}, primiera: {primiera}}}"
        lines.append(rng.choice((f"- {{{counts}, sweeps: [1, 0]}}", f"- {{{counts}}}", "- points: 2-2")))
    return "\n".join([*lines, ""])


def season(record, games, seed=1):
    rng = Random(seed)
    return "---\n".join(record(rng, number) for number in range(games))
