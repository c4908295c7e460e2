"""Texts with their reference summaries."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from anygist.errors import InputError


@dataclass(frozen=True)
class Record:
    """One text, or several on one topic, and the summaries that people wrote of it."""

    id: str
    lang: str
    texts: tuple[str, ...]
    references: tuple[str, ...]


@dataclass(frozen=True)
class Corpus:
    name: str
    records: tuple[Record, ...] = field(repr=False)
    ids: tuple[str, ...] = field(default=(), repr=False)  # in order, with those left out

    @classmethod
    def of(cls, name: str, records: Iterable[Record]) -> "Corpus":
        """Join the records that repeat a text, and leave out those without text or reference."""
        found: dict[str, Record] = {}
        for record in map(_tidied, records):
            if earlier := found.get(record.id):
                if earlier.texts != record.texts:
                    raise InputError(f"two different texts have the id {record.id!r}")
                record = replace(record, references=earlier.references + record.references)
            found[record.id] = record
        usable = tuple(record for record in found.values() if record.texts and record.references)
        if not usable:
            raise InputError("no record has both a text and a reference summary")
        return cls(name, usable, tuple(found))

    @property
    def left_out(self) -> tuple[str, ...]:
        """The ids that lack a text or a reference."""
        kept = {record.id for record in self.records}
        return tuple(key for key in self.ids if key not in kept)


def _tidied(record: Record) -> Record:
    texts, references = (
        tuple(text.replace("\r\n", "\n").strip() for text in group if text.strip())
        for group in (record.texts, record.references)
    )
    return replace(record, texts=texts, references=references)
