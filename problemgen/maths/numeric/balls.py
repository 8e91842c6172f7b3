"""The value of a formula at a point: an exact rational where possible, or else a ball that encloses it.

A ball that excludes zero proves a sign. One that holds zero is taken for zero only once it is narrower, by 50
digits, than every scale and literal met on the way; until then the precision rises.
"""

import threading
from collections.abc import Callable, Mapping
from functools import lru_cache

from flint import arb, ctx, fmpq, fmpz

from problemgen.maths.numeric.tree import MAX_EXPONENT, Node, Unreadable

Real = fmpq | arb
Point = Mapping[str, fmpq]

MAX_MAGNITUDE_BITS = int(MAX_EXPONENT * 3.3220) + 1
GUARD_BITS = 167
FIRST_PRECISION = 512
MAX_PRECISION = 24_000
# Rationals that would be longer than this become balls.
MAX_EXACT_BITS = 8_000
# Sizes between 2^-64 and 2^64 are all treated as the largest of them, which saves measuring them.
ORDINARY_BITS = 64
# A unit is about one arithmetical step.
WORK_PER_ANSWER = 20_000

ZERO, UNIT, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
# Flint has one precision for the whole process.
PRECISION_LOCK = threading.Lock()


class NotReal(Exception):
    """The formula has no real value here."""


class Pole(NotReal):
    """It divides by zero, which an equal formula may do at isolated points."""


class OutOfRange(Exception):
    """A magnitude is beyond the limit."""


class TooMuchWork(Unreadable):
    def __init__(self) -> None:
        super().__init__("too-much-work")


class _Imprecise(Exception):
    pass


class Allowance:
    """Bounds calculation by counting, so that a verdict never depends on the machine."""

    def __init__(self, allowance: int = WORK_PER_ANSWER) -> None:
        self.left = allowance

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooMuchWork


def sign_of(value: Real) -> int:
    return 0 if value == 0 else 1 if value > 0 else -1 if value < 0 else 0


def midpoint(value: Real) -> fmpq:
    return value.mid().fmpq() if isinstance(value, arb) else value


def _size(value: Real) -> Real:
    return -value if value < 0 else value


@lru_cache(maxsize=4_096)
def _at_fraction(function: Callable[[arb], arb], top: int, bottom: int, precision: int) -> arb:
    """Each step of a proof, and each variant, takes the same exponentials at the same points."""
    return function(arb(fmpq(top, bottom)))


class Calculator:
    """Values at one point. Each is exactly zero or has a certain sign."""

    def __init__(self, point: Point, work: Allowance) -> None:
        self.point: Mapping[str, Real] = point
        self.work = work
        self.precision = FIRST_PRECISION
        self.scale_bits = ORDINARY_BITS
        self.literal_bits = 0
        self.known: dict[Node, Real] = {}

    def value(self, node: Node) -> Real:
        with PRECISION_LOCK:
            outer = ctx.prec
            try:
                while True:
                    ctx.prec = self.precision
                    try:
                        return self._value(node)
                    except _Imprecise:
                        self._raise_precision()
            finally:
                ctx.prec = outer

    def adopt(self, node: Node, other: "Calculator") -> None:
        """Takes over a value that another has worked out at this point, with the scales that it met."""
        if self.precision == other.precision and node in other.known and node not in self.known:
            self.known[node] = other.known[node]
            self.scale_bits = max(self.scale_bits, other.scale_bits)
            self.literal_bits += other.literal_bits

    def sign(self, node: Node) -> int:
        return sign_of(self.value(node))

    @property
    def _zero_bits(self) -> int:
        # Three times the scale, because sin(h) differs from h by only h³/6.
        return GUARD_BITS + 3 * self.scale_bits + self.literal_bits

    def _raise_precision(self) -> None:
        self.precision = max(2 * self.precision, self._zero_bits + self.scale_bits + ORDINARY_BITS)
        if self.precision > MAX_PRECISION:
            raise TooMuchWork
        self.known, self.literal_bits = {}, 0

    def _value(self, node: Node) -> Real:
        if node.value is not None:
            if len(node.text) > 3:
                self.literal_bits += node.value.height_bits()
                return self._checked(node.value)
            return node.value
        op = node.op
        if op == "variable":
            return self.point[node.text]
        result = self.known.get(node)
        if result is not None:
            return result
        args = node.args
        self.work.spend(len(args) + self.precision // 2048)
        if op == "sum":
            result = self._value(args[0])
            for term in args[1:]:
                result = self._shortened(result + self._value(term))
        elif op == "negative":
            return -self._value(args[0])
        elif op == "product":
            result = self._value(args[0])
            for factor in args[1:]:
                result = self._shortened(result * self._value(factor))
        elif op == "quotient":
            result = self._divide(self._value(args[0]), self._value(args[1]))
        elif op == "power":
            exponent = self._value(args[1])
            is_e = args[0].is_constant("e")
            result = self._exp(exponent) if is_e else self._power(self._value(args[0]), exponent)
        elif op == "call":
            result = self._call(node.text, [self._value(argument) for argument in args])
        elif op == "constant" and node.text in ("e", "pi"):
            result = arb.const_e() if node.text == "e" else arb.pi()
        elif node.definition:
            result = self._defined(node.definition.body, node.definition.parameters, args)
        else:
            raise NotReal
        result = self.known[node] = self._checked(result)
        return result

    def _defined(self, body: Node, parameters: tuple[str, ...], arguments: tuple[Node, ...]) -> Real:
        if not parameters:
            return self._value(body)
        bound = dict(zip(parameters, map(self._value, arguments), strict=False))
        if all(self.point.get(name) is value for name, value in bound.items()):
            return self._value(body)
        outer = self.point, self.known
        self.point, self.known = {**self.point, **bound}, {}
        try:
            return self._value(body)
        finally:
            self.point, self.known = outer

    def _shortened(self, value: Real) -> Real:
        if isinstance(value, fmpq) and (bits := value.height_bits()) > 512:
            self.work.spend(bits // 256)
            if bits > MAX_EXACT_BITS:
                self.literal_bits = max(self.literal_bits, bits)
                return arb(value)
        return value

    def _checked(self, value: Real) -> Real:
        """Notes the value's scale, and settles whether it is zero."""
        if isinstance(value, fmpq):
            if value.height_bits() > ORDINARY_BITS:
                self._note(value.p.bit_length() - value.q.bit_length())
            return value
        if value.rel_accuracy_bits() > ORDINARY_BITS and not value.is_zero():
            if not 1e-19 < abs(float(value)) < 1e19:
                mantissa, exponent = value.mid().man_exp()
                self._note(int(exponent) + mantissa.bit_length() - 1)
            return value
        if value.is_finite() and value.contains(0):
            mantissa, exponent = value.rad().man_exp()
            if mantissa == 0 or int(exponent) + mantissa.bit_length() < -self._zero_bits:
                return ZERO
        raise _Imprecise

    def _note(self, magnitude_bits: int) -> None:
        if abs(magnitude_bits) > MAX_MAGNITUDE_BITS:
            raise OutOfRange
        self.scale_bits = max(self.scale_bits, abs(magnitude_bits))

    def _ball(self, function: Callable[[arb], arb], x: Real, cost: int = 1) -> Real:
        self.work.spend(cost * (1 + self.precision**2 // 700_000))
        if isinstance(x, fmpq):
            return self._checked(_at_fraction(function, int(x.p), int(x.q), self.precision))
        return self._checked(function(x))

    def _divide(self, top: Real, bottom: Real) -> Real:
        if bottom == 0:
            raise Pole
        return self._shortened(top / bottom)

    def _minus(self, left: Real, right: Real) -> Real:
        return self._checked(left - right)

    def _exp(self, x: Real) -> Real:
        if not _size(x) < MAX_MAGNITUDE_BITS:
            raise OutOfRange
        return UNIT if x == 0 else self._ball(arb.exp, x)

    def _ln(self, x: Real) -> Real:
        if not x > 0:
            raise Pole if x == 0 else NotReal
        return self._ball(arb.log, x)

    def _whole(self, x: Real) -> int | None:
        if isinstance(x, fmpq):
            return int(x.p) if x.q == 1 else None
        nearest = x.unique_fmpz()
        return int(nearest) if nearest is not None and self._minus(x, fmpq(nearest)) == 0 else None

    def _floor(self, x: Real) -> fmpq:
        # The difference has a certain sign, so a ball that lies across a jump is narrowed first.
        nearest = fmpq((midpoint(x) + HALF).floor())
        return nearest - 1 if self._minus(x, nearest) < 0 else nearest

    def _power(self, base: Real, exponent: Real) -> Real:
        if base == 0:
            if exponent < 0:
                raise Pole
            return UNIT if exponent == 0 else ZERO
        whole = self._whole(exponent)
        if whole is not None and isinstance(base, fmpq) and abs(whole) * base.height_bits() < MAX_EXACT_BITS:
            return self._shortened(base**whole)
        if whole is not None and abs(whole) < 64:
            return arb(base) ** whole
        if base > 0:
            return self._exp(self._checked(exponent * self._ln(base)))
        if whole is not None:
            odd = whole % 2 == 1
        elif isinstance(exponent, fmpq) and exponent.q % 2 == 1 and exponent.q < 100:
            odd = exponent.p % 2 == 1
        else:
            raise NotReal
        size = self._power(-base, exponent)
        return -size if odd else size

    def _gamma(self, x: Real) -> Real:
        if not _size(x) < 460:
            raise OutOfRange
        whole = self._whole(x)
        if whole is None:
            return self._ball(arb.gamma, x, 8 + self.precision // 64)
        if whole <= 0:
            raise Pole
        return self._checked(self._shortened(fmpq(fmpz.fac_ui(fmpz(whole - 1)))))

    def _choose(self, n: Real, k: Real) -> Real:
        whole_n, whole_k = self._whole(n), self._whole(k)
        if whole_n is None or whole_k is None:
            top = self._gamma(self._checked(n + 1))
            try:
                return top / (self._gamma(self._checked(k + 1)) * self._gamma(self._minus(n + 1, k)))
            except Pole:
                # As with whole numbers, there is no way to choose -1 things, or one more than there are.
                return ZERO
        if whole_n < 0:
            raise NotReal
        fewer = min(whole_k, whole_n - whole_k)
        if fewer < 0:
            return ZERO
        if fewer * whole_n.bit_length() > 4 * MAX_EXACT_BITS:
            raise OutOfRange
        self.work.spend(fewer * whole_n.bit_length() // 64)
        return fmpq(fmpz(whole_n - fewer + 1).rising(fewer), fmpz.fac_ui(fmpz(fewer)))

    def _erfc(self, x: Real) -> Real:
        if not _size(x) < 50:
            raise OutOfRange
        # The small tail is found first, so that its scale counts.
        tail = self._ball(arb.erfc, _size(x), 12 + self.precision // 128)
        return tail if x > 0 else 2 - tail

    def _call(self, name: str, arguments: list[Real]) -> Real:
        x = arguments[0]
        match name:
            case "ln":
                return self._ln(x)
            case "exp":
                return self._exp(x)
            case "sqrt":
                if x < 0:
                    raise NotReal
                return self._ball(arb.sqrt, x)
            case "expit":
                return 1 / (1 + self._exp(-x))
            case "logit":
                return self._ln(self._divide(x, self._minus(UNIT, x)))
            case "abs":
                return _size(x)
            case "sign":
                return fmpq(sign_of(x))
            case "floor":
                return self._floor(x)
            case "ceiling":
                return -self._floor(-x)
            case "log":
                return self._divide(self._ln(x), self._ln(arguments[1]))
            case "root":
                return self._power(x, self._divide(UNIT, arguments[1]))
            case "factorial":
                return self._gamma(self._checked(x + 1))
            case "Gamma":
                return self._gamma(x)
            case "C":
                return self._choose(x, arguments[1])
            case "Phi":
                return self._erfc(-x / arb(2).sqrt()) / 2
            case "erf":
                return 1 - self._erfc(x)
            case "erfc":
                return self._erfc(x)
            case "probit":
                if not (x > 0 and self._minus(UNIT, x) > 0):
                    raise NotReal
                return -arb(2).sqrt() * self._ball(arb.erfcinv, 2 * x, 200 + self.precision // 4)
            case "min" | "max":
                for other in arguments[1:]:
                    if (self._minus(other, x) > 0) == (name == "max"):
                        x = other
                return x
        return self._inverse(name, x) if name.startswith("arc") else self._trigonometric(name, x)

    def _trigonometric(self, name: str, x: Real) -> Real:
        if name.endswith("h"):
            up, down = self._exp(x), self._exp(-x)
            sine, cosine = self._minus(up, down) / 2, (up + down) / 2
        else:
            sine, cosine = self._ball(arb.sin, x, 2), self._ball(arb.cos, x, 2)
        top, bottom = {
            "sin": (sine, UNIT), "cos": (cosine, UNIT), "tan": (sine, cosine),
            "csc": (UNIT, sine), "sec": (UNIT, cosine), "cot": (cosine, sine),
        }[name[:3]]  # fmt: skip
        return self._divide(top, bottom)

    def _inverse(self, name: str, x: Real) -> Real:
        if name not in ("arctan", "arcsinh"):
            room = self._minus(UNIT, _size(x))
            if room == 0:
                x = fmpq(sign_of(x))
            inside = {"arccosh": x > 0 and room <= 0, "arctanh": room > 0}.get(name, room >= 0)
            if not inside:
                raise NotReal
        return self._ball(getattr(arb, f"a{name[3:]}"), x, 3)
