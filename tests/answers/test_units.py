import subprocess
import sys

import pytest
from scipy import constants

from problemgen import judge


@pytest.mark.parametrize(
    ("key", "unit", "settings", "right", "wrong", "pending"),
    [
        (
            "523.2", "g", {"dp": 1},
            ["523.2", "523.2g", "523.2 grams", "0.5232 kg", "0,5232 Kg", "0.5232 kilos", "m = 523200 mg",
             r"523.2\,\text{g}", "523.2 g (1 d.p.)", "5.232e-1 kg", "0.5232 kg = 523.2 g",
             "mass (kg): 0.5232", "523.2 (g)", "weight (A) = 523.2"],
            ["523.2 kg", "0.52 kg", "523.2 m", "523.2 g/s", "mass in kg = 523.2"],
            ["523.2 G", "0.5232k", "523.2 blorps", "523.2 thousand g", "523.2 g^99999", "523.2 g**9**9**9"],
        ),
        (
            "16", "m/s", {},
            ["16 m/s", "57.6 km/h", "16 m s^-1", "16 m·s⁻¹", "16 metres per second", "288/5 kph"],
            ["16 m/s^2", "16 m/s²", "16 m", "16 km/h", "16 ms"], [],
        ),
        ("1/3", "h", {}, ["20 min", "20 minutes", "1200 sec", "1/3 hours"], ["19 min"], []),
        ("90", "min", {}, ["1 h 30 min", "1.5 h", "90 min"], ["1 h 20 min"], ["90 m"]),
        ("90", "min", {}, ["90 Min", "90 Min.", "90 Mins", "90 MINS", "1.5 Hrs"], ["80 Mins", "90 Mm"], []),
        ("2", "year", {}, ["2 YR", "2 Yrs"], ["3 YR"], []),
        ("6", "ft", {}, ["2 Yd", "2 YD"], ["6 Yd"], []),
        ("8", "pint", {}, ["8 Pt", "4 Qt", "1 Gal", "1 Gals"], ["8 Gal"], []),
        ("pi/3", "rad", {}, ["60°", "60 degrees", r"60^\circ", "pi/3 rad"], ["61°"], []),
        ("60", "°", {}, ["60°", "60 deg", "pi/3 radians"], ["60 rad"], []),
        ("25", "°C", {}, ["25 °C", "25C", "25 degrees Celsius", "77 °F", "298.15 K", "25°"], ["25 K"], []),
        ("2", "m^2", {}, ["2 m2", "20000 cm²", "2 square metres"], ["200 cm^2", "2 m"], ["1 m * 2 m"]),
        ("523.2", "g", {"sf": 3}, ["0.523 kg", "1.15 lb", "523 g"], ["1.17 lb", "0.524 kg"], []),
        ("5230", "m", {"tolerance": "1%"}, ["5.2 km", "3.25 miles"], ["5.3 km"], []),
        ("5230", "m", {"tolerance": "5"}, ["5.234 km"], ["5.24 km", "6 km"], []),
        ("64", "patients", {}, ["64", "64 patients", "64 Patient"], ["65 patients"], ["64 kg"]),
        ("2", "patients/day", {}, ["2 per day", "14 patients per week"], ["2 patients/week"], ["2 beds/day"]),
        ("12", "per 100,000", {}, ["12 per 100,000"], ["13"], ["12 per 1000"]),
        ("12", "£", {}, ["£12", "12"], ["£13"], ["€12"]),
        ("12", "$", {}, ["$12", "12", "12$", "12 dollars"], ["$13"], ["12 euros"]),
        ("12", "$/h", {}, ["$12/h", "12", "$288 per day"], ["$12/day"], []),
        ("12", "%", {}, ["12%", "12"], ["13 %"], []),
        ("1/2", "1/h", {}, ["0.5/h", "12 per day", "0.5 h^-1"], ["0.5 h"], ["1/(2 h)"]),
        (
            "1200, 300", "g", {"kind": "list"},
            ["1200 g, 300 g", "1.2, 0.3 kg", "1.2 kg, 300 g", "(1.2 kg; 0.3 kg)"], ["1200, 300 m"], [],
        ),
        ("{1, 2}", "m", {"kind": "set"}, ["{200 cm, 1 m}", "100 and 200 cm"], ["{1, 2} cm"], []),
        ("[[1, 2], [3, 4]]", "m", {"kind": "matrix"}, ["[100, 200; 300, 400] cm"], ["[1, 2; 3, 4] s"], []),
        (
            "[390, 5250]", "g", {"kind": "interval", "dp": 0, "ends_count": False},
            ["0.39 to 5.25 kg", "[0.39, 5.25] kg", "2.82 ± 2.43 kg", "390 g to 5.25 kg"],
            ["390 to 5250 kg"], [],
        ),
        ("60*t", "m", {"kind": "expression", "vars": "t"}, ["60t m", "0.06t km", "60 t"], ["60t km"], []),
    ],
)  # fmt: skip
def test_units(key, unit, settings, right, wrong, pending):
    wanted = dict.fromkeys(right, 1) | dict.fromkeys(wrong, 0) | dict.fromkeys(pending)
    assert {typed: judge(key, typed, unit=unit, **settings).credit for typed in wanted} == wanted


@pytest.mark.parametrize(
    ("typed", "unit", "size"),
    [
        ("lb", "kg", constants.pound),
        ("mph", "m/s", constants.mph),
        ("in", "m", constants.inch),
        ("atm", "Pa", constants.atm),
        ("kcal", "J", 1000 * constants.calorie),
        ("weeks", "s", constants.week),
        ("mL", "m^3", constants.liter / 1000),
        ("arcmin", "rad", constants.arcmin),
    ],
)
def test_factors_agree_with_scipy(typed, unit, size):
    assert judge(repr(7 * size), f"7 {typed}", "number", unit=unit, tolerance="0.0000001%").credit == 1
    assert judge(repr(7 * size), f"7.0001 {typed}", "number", unit=unit, tolerance="0.0000001%").credit == 0


def test_a_fault_is_shown_where_it_was_typed():
    assert judge("1, 2", "1 metres, 2 @", "list", unit="m").position == 12


def test_pint_is_loaded_only_for_another_unit():
    script = """
import sys
from problemgen import judge
for typed in ("16", "16 m/s", "16 m s^-1", "16 m / s", "17 m/s"):
    judge("16", typed, unit="m/s")
assert "pint" not in sys.modules
judge("16", "16 km/h", unit="m/s")
assert "pint" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
