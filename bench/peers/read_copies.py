"""Reads what bench/lessons.ts made, each with its own format's library, and says what it found."""
import sys
import tempfile
from pathlib import Path

import datasets
import docx
import pympi
import webvtt
from anki.collection import Collection, ImportAnkiPackageRequest
from praatio import textgrid
from rocrate.rocrate import ROCrate


def one(pattern):
    return str(next(Path(sys.argv[1]).glob(pattern)))


with tempfile.TemporaryDirectory() as folder:
    collection = Collection(f"{folder}/collection.anki2")
    for _ in range(2):
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=one("*.apkg")))
    missing = len(collection.media.check().missing)
    print(f"Anki, after importing twice: {collection.note_count()} notes, {collection.card_count()} cards, {missing} missing files")
    print(" ", collection.fix_integrity())
    collection.close()
    splits = datasets.load_dataset("audiofolder", data_dir=one("* training set"), cache_dir=folder)
    print("datasets:", {name: len(split) for name, split in splits.items()}, splits["train"].column_names)

print("python-docx:", len(docx.Document(one("*Booklet*.docx")).paragraphs), "paragraphs")
print("ro-crate-py:", len(ROCrate(one("MB1")).data_entities), "files and folders")
elan = pympi.Elan.Eaf(one("*.eaf"))
print("pympi:", sum(len(elan.get_annotation_data_for_tier(name)) for name in elan.get_tier_names() if name.startswith("tx")))
print("praatIO:", sum(len(tier.entries) for tier in textgrid.openTextgrid(one("*.textgrid"), False).tiers if tier.name.startswith("tx")))
print("webvtt-py:", len(webvtt.read(one("*.vtt"))))
