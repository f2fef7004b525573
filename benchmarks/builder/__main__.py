"""Fills a new data folder, or the database of DATABASE_URL, and writes who can sign in to FOLDER/tables.json."""

import argparse
import json
import os
from pathlib import Path
from typing import Any

import django

PASSWORD = "benchmark-only"


def build(posts: int, rolls: int, suffix: str) -> dict[str, Any]:
    from django.db import transaction
    from django.test import Client

    from benchmarks.builder.saga import Saga

    with transaction.atomic():
        saga = Saga(suffix)
        saga.play_rolls(rolls)
        saga.play_posts(posts)
        saga.catch_up()
    seats = []
    for member, character in [(saga.gm, None), *((player.owner, player) for player in saga.players)]:
        assert member and member.user
        if not suffix:
            member.user.set_password(PASSWORD)
            member.user.save()
        client = Client()
        client.force_login(member.user)
        voice = str(character.id) if character else "narrator"
        seats.append({"voice": voice, "cookie": f"sessionid={client.cookies['sessionid'].value}"})
    return {"campaign": f"/campaigns/{saga.campaign.id}/", "scene": saga.scene.get_absolute_url(), "seats": seats}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.builder", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--posts", type=int, default=0, help="posts of prose, a third of them with a test")
    parser.add_argument("--rolls", type=int, default=0, help="short posts with a free roll each")
    parser.add_argument("--tables", type=int, default=1, help="how many such campaigns")
    given = parser.parse_args()
    if given.folder.exists() and any(given.folder.iterdir()):
        parser.error(f"{given.folder} is not empty")
    os.environ.update(RPW_DATA_DIR=str(given.folder.resolve()), DJANGO_SETTINGS_MODULE="rpw.settings")
    django.setup()
    from django.core.management import call_command

    call_command("migrate", verbosity=0)
    tables = [build(given.posts, given.rolls, str(n or "")) for n in range(given.tables)]
    (given.folder / "tables.json").write_text(json.dumps(tables, indent=1))
    print(f"Built {given.folder}. Sign in as gm, ana, ben, cora or dan, with the password {PASSWORD}.")


if __name__ == "__main__":
    main()
