"""What the usual column headings mean."""

import re
from typing import Literal

from problemgen.lms.exchange import IdKind
from problemgen.support.tables.tidying import fold

# `id` is a heading that does not say whose id it is. `other` is known to hold nothing of use.
Role = IdKind | Literal["id", "name", "first", "last", "time", "field", "answer", "other"]

_HEADINGS: dict[Role, str] = {
    "id": "id, user id",
    "number": """sis user id, sis id, id number, id no, org defined id, sid, uid, student no, student nr,
        matric, matric no, matriculation number, registration number, reg no, roll no, roll number,
        candidate number, candidate no, university id, campus id, matrikelnummer, matrikelnr, id nummer,
        studentnummer, numéro étudiant, numéro d'étudiant, numéro d'identification, número de id,
        matrícula, matricola, 学号, 学籍番号""",
    "username": """username, login, login id, sis login id, netid, user, benutzername, anmeldename,
        nutzername, nom d'utilisateur, nombre de usuario, gebruikersnaam""",
    "email": """email, email address, mail, student email, e-mail-adresse, e-mailadres, courriel,
        adresse de courriel, adresse e-mail, correo, correo electrónico, dirección de correo,
        dirección de correo electrónico""",
    "canvas": "canvas id, canvas user id",
    "participant": "identifier",
    "name": """name, full name, student, student name, display name, sortable name, your name, nom,
        nom complet, nombre, nombre completo, nome, naam, vollständiger name, 姓名, 氏名""",
    "first": "first name, first names, first, given name, given names, forename, vorname, prénom, voornaam",
    "last": """last name, last, surname, family name, nachname, nom de famille, apellido, apellidos,
        apellido(s), cognome, sobrenome, achternaam""",
    "time": """timestamp, time, completion time, submitted, submitted at, submitted on, submission time,
        submission date, date submitted, completed, date, last modified (submission), zeitstempel,
        horodateur, horodatage, marca temporal, tijdstempel, carimbo de data/hora""",
    "field": "field, field name, question, part, item",
    "answer": "answer, response, value",
    "other": """start time, last modified time, total points, total score, score, quiz feedback,
        grade posted time, section, group, groups, end-of-line indicator""",
}
# A form asks in whole sentences.
_ASKED: dict[Role, re.Pattern[str]] = {
    "number": re.compile(r"student(?:id|number)|matrikelnummer"),
    "email": re.compile(r"your\w{0,30}email"),
}


_ROLES = {fold(heading): role for role, headings in _HEADINGS.items() for heading in headings.split(",")}


def role_of(heading: str) -> Role | None:
    folded = fold(heading.replace("#", " no") if heading.endswith("#") else heading)
    return _ROLES.get(folded) or next((role for role, asked in _ASKED.items() if asked.search(folded)), None)
