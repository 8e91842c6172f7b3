"""From one unit to another. Pint is only ever asked about single words, so it evaluates no typed text."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from threading import Lock
from typing import Any

from flint import fmpq

from problemgen.maths.numeric import tree
from problemgen.maths.numeric.tree import Node, rational

# Each word of a unit, with its power.
Powers = tuple[tuple[str, int], ...]

# Spellings that Pint lacks, or takes for something else: to it, "kilos" are kiloseconds.
_SPELLINGS = {"kilo": "kg", "kilos": "kg", "°": "degree", "wk": "week", "wks": "week", "mo": "month"}
_SPELLINGS |= {"gm": "g", "gms": "g", "kmh": "kph", "kmph": "kph", "mps": "meter_per_second"}
# Nobody who types "5k" means Boltzmann's constant.
_SPELLINGS |= {"k": "thousand"}
# A capital on an everyday unit is no prefix: to Pint, "Mins" are mega-inches.
_SPELLINGS |= {word: word.lower() for word in ("Min", "Mins", "YR", "Yd", "YD", "Pt", "Qt", "Gal", "Gals")}
_LONGEST_SYMBOL = 4
# Pint holds π as a fraction of 50 digits. No factor that is really rational comes near that.
_LONGEST_RATIONAL = 10**40
_PINT_LOCK = Lock()


class UnknownUnit(Exception):
    """It is not known how the two units are related."""


class OtherDimension(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Conversion:
    """Multiply by the factor and a power of π, then add the offset."""

    factor: fmpq
    pi_power: int = 0
    offset: fmpq = fmpq(0)  # noqa: RUF009

    @property
    def scale(self) -> Node:
        if not self.pi_power:
            return rational(self.factor)
        return tree.product(
            rational(self.factor), tree.power(Node("constant", text="pi"), rational(self.pi_power))
        )

    def forwards(self, value: Node) -> Node:
        scaled = tree.product(value, self.scale)
        return Node("sum", (scaled, rational(self.offset))) if self.offset else scaled

    def backwards(self, value: Node) -> Node:
        return tree.quotient(
            tree.difference(value, rational(self.offset)) if self.offset else value, self.scale
        )


SAME = Conversion(fmpq(1))


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Fraction)


def _name(word: str) -> str | None:
    """Pint's name for a word, if it has one."""
    for spelt in (word, word.lower()) if len(word) > 1 else (word,):
        spelt = _SPELLINGS.get(spelt, spelt)
        for prefix, name, _ in _registry().parse_unit_name(spelt)[:1]:
            # Pint would take "units" for micro-nits.
            if not prefix or len(spelt) <= _LONGEST_SYMBOL or spelt.startswith(prefix):
                return str(prefix + name)
    return None


def _named(powers: Powers) -> tuple[dict[str, int], dict[str, int]]:
    """The powers of the units that Pint knows, and of other nouns, such as "patient"."""
    known: dict[str, int] = {}
    nouns: dict[str, int] = {}
    for word, power in powers:
        name = _name(word)
        table, entry = (known, name) if name else (nouns, word.lower().removesuffix("s"))
        table[entry] = table.get(entry, 0) + power
    return known, nouns


def _values(source: dict[str, int], target: dict[str, int]) -> list[Any]:
    """What 0, 1 and 2 of one unit are in the other."""
    import pint

    registry = _registry()
    try:
        units = [
            registry.Unit(registry.UnitsContainer({registry.get_name(n): p for n, p in side.items() if p}))
            for side in (source, target)
        ]
        return [registry.Quantity(Fraction(n), units[0]).to(units[1]).magnitude for n in range(3)]
    except pint.DimensionalityError:
        # Pint raises this too for °C inside a compound unit, although the dimensions agree.
        raise OtherDimension if units[0].dimensionality != units[1].dimensionality else UnknownUnit from None
    except (pint.PintError, ArithmeticError, TypeError, ValueError):
        raise UnknownUnit from None


@lru_cache(maxsize=1024)
def conversion(typed: Powers, wanted: Powers) -> Conversion:
    with _PINT_LOCK:
        (source, typed_nouns), (target, wanted_nouns) = _named(typed), _named(wanted)
        # What is counted may go unsaid, as in "per week" for "patients/day".
        if (typed_nouns and typed_nouns != wanted_nouns) or (wanted_nouns and not typed_nouns and not target):
            raise UnknownUnit
        zero, one, two = _values(source, target)
        pi = _values({"pi": 1}, {})[1]
    if not isinstance(one, Fraction | int) or one - zero != two - one:
        raise UnknownUnit
    for power in (0, 1, -1, 2, -2):
        factor = Fraction(one - zero) / pi**power
        if min(factor.as_integer_ratio()) < _LONGEST_RATIONAL:
            return Conversion(
                fmpq(*factor.as_integer_ratio()), power, fmpq(*Fraction(zero).as_integer_ratio())
            )
    raise UnknownUnit
