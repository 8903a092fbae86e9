"""Which land makes up each territory of the world."""

from pathlib import Path

import numpy as np
from shapely import Polygon, affinity, box
from shapely.geometry.base import BaseGeometry

from scripts.maps.atlas import Atlas, placings
from scripts.maps.natural_earth import by_member, features
from tenka_server.mapmaker import Document
from tenka_server.mapmaker.paths import polygons
from tenka_server.mapmaker.projection import Sheet, miller

COUNTRIES = by_member(
    {
        "greenland": "GRL",
        "centralAmerica": "MEX GTM BLZ SLV HND NIC CRI PAN CUB HTI DOM JAM PRI",
        "venezuela": "COL VEN GUY SUR",
        "peru": "ECU PER BOL",
        "brazil": "BRA",
        "argentina": "ARG CHL PRY URY",
        "iceland": "ISL",
        "scandinavia": "NOR SWE FIN DNK",
        "greatBritain": "GBR IRL",
        "westernEurope": "PRT ESP AND FRA MCO BEL NLD LUX",
        "northernEurope": "DEU POL CZE SVK AUT CHE LIE HUN",
        "southernEurope": "ITA SMR VAT SVN HRV BIH SRB MNE KOS MKD ALB GRC BGR ROU",
        "ukraine": "UKR BLR MDA EST LVA LTU",
        "northAfrica": "MAR SAH DZA TUN LBY MRT MLI NER SEN GMB GNB GIN SLE LBR CIV BFA GHA TGO BEN NGA TCD CAF",
        "egypt": "EGY SDN",
        "eastAfrica": "ERI DJI ETH SOM SOL SDS KEN UGA RWA BDI TZA",
        "congo": "CMR GNQ GAB COG COD",
        "southAfrica": "AGO ZMB MWI MOZ NAM BWA ZWE ZAF LSO SWZ",
        "madagascar": "MDG",
        "ural": "KAZ",
        "mongolia": "MNG PRK KOR",
        "japan": "JPN",
        "china": "TWN HKG MAC",
        "afghanistan": "AFG TKM UZB TJK KGZ",
        "middleEast": "TUR CYP CYN GEO ARM AZE IRN IRQ SYR LBN ISR PSX JOR SAU KWT QAT ARE OMN YEM",
        "india": "PAK IND KAS BGD NPL BTN LKA",
        "siam": "MMR THA LAO KHM VNM MYS",
        "indonesia": "IDN BRN PHL TLS",
        "newGuinea": "PNG SLB VUT NCL FJI",
        "easternAustralia": "NZL",
    }
)

# The countries that are divided, each with the territory that takes the provinces not named below.
DIVIDED = {"CAN": "quebec", "USA": "easternUnitedStates", "RUS": "ukraine", "CHN": "china", "AUS": "easternAustralia"}

PROVINCES = by_member(
    {
        "alaska": "Alaska",
        "northwestTerritory": "Yukon, Northwest Territories, Nunavut",
        "alberta": "British Columbia, Alberta, Saskatchewan",
        "ontario": "Manitoba, Ontario",
        "westernUnitedStates": "Washington, Oregon, California, Nevada, Idaho, Montana, Wyoming, Utah, Colorado, "
        "Arizona, New Mexico, North Dakota, South Dakota, Nebraska, Kansas",
        "ural": "Perm', Bashkortostan, Orenburg, Chelyabinsk, Kurgan, Sverdlovsk, Tyumen', Khanty-Mansiy, Yamal-Nenets",
        "siberia": "Omsk, Tomsk, Novosibirsk, Kemerovo, Altay, Gorno-Altay, Khakass, Tuva, Krasnoyarsk",
        "irkutsk": "Irkutsk, Buryat, Chita",
        "yakutsk": "Sakha (Yakutia)",
        "kamchatka": "Amur, Yevrey, Khabarovsk, Primor'ye, Sakhalin, Maga Buryatdan, Kamchatka, "
        "Chukchi Autonomous Okrug",
        "mongolia": "Inner Mongol, Heilongjiang, Jilin, Liaoning",
        "westernAustralia": "Western Australia",
    },
    ", ",
)

# In degrees east and north, where the spot or line that is worked out reads less well.
COUNTERS = {"greatBritain": (-1.8, 53.4), "japan": (138.6, 36.3), "ural": (65, 55), "kamchatka": (161, 65)}
CAPTIONS = {"northAmerica": (-146, 40), "southAmerica": (-104, -20), "europe": (-33, 47), "africa": (-9, -14)}
CAPTIONS |= {"asia": (160, 27), "australia": (92, -29)}
ROUTES = {
    ("northwestTerritory", "greenland"): (-71, 70.2, -53, 73),
    ("ontario", "greenland"): (-93.6, 57.9, -51, 68.2),
    ("greatBritain", "northernEurope"): (-1, 54.1, 9.7, 54.2),
    ("greatBritain", "westernEurope"): (-3.8, 50.8, -2.6, 48),
    ("westernEurope", "northAfrica"): (-3.5, 37.6, -3.5, 33.6),
    ("southernEurope", "northAfrica"): (15, 37.4, 13, 31.8),
    ("indonesia", "newGuinea"): (121, -1.8, 133, -1.3),
    ("indonesia", "westernAustralia"): (112.5, -7.8, 117.5, -21.8),
}


def draw_world(source: Path) -> Document:
    """Returns the world's document, drawn from Natural Earth at 1:50m."""
    atlas = Atlas()
    for record, land in features(source, "ne_50m_admin_0_countries_lakes"):
        if territory := COUNTRIES.get(record["ADM0_A3"]):
            _give(atlas, territory, land)
    for record, land in features(source, "ne_50m_admin_1_states_provinces_lakes"):
        if record["adm0_a3"] in DIVIDED and record["name"] != "Hawaii":
            _give(atlas, PROVINCES.get(record["name"], DIVIDED[record["adm0_a3"]]), land)
    atlas.cede("westernEurope", "venezuela", box(-56, 0, -50, 7))  # French Guiana
    atlas.cede("westernEurope", None, box(-180, -90, 180, 30))
    atlas.cede("siam", "indonesia", box(109.4, 0, 120, 8))  # Malaysian Borneo
    atlas.cede("indonesia", "newGuinea", box(130.9, -12, 142, 1))
    atlas.cede("alaska", None, box(170, 45, 200, 70))  # The islands beyond the map's edge
    atlas.cede("scandinavia", None, box(-12, 74, 40, 82))  # Svalbard
    atlas.cede("ukraine", None, box(30, 79, 70, 83))  # Franz Josef Land
    # Siberia and China meet for only 40 km in the Altai, which no player could see.
    atlas.cede("mongolia", "china", Polygon([(87, 51.5), (92.2, 51.5), (93.4, 48.5), (95.6, 46), (96.4, 42), (87, 42)]))

    project = miller()
    sheet = Sheet(project, project(np.array([[-172.0, 84.6]]))[0], 2000 / np.radians(366), (2000, 984))
    placed = placings(sheet, COUNTERS, CAPTIONS, ROUTES)
    (west, level), (east, _) = sheet.spot(-163, 61), sheet.spot(169.5, 61)
    placed.routes[frozenset(("alaska", "kamchatka"))] = [[west, level, 0, level], [east, level, 2000, level]]
    return atlas.document("world", sheet, placed, gap=1.4, speck=22, corners=7200)


def _give(atlas: Atlas, territory: str, land: BaseGeometry) -> None:
    """Land just past the date line (Chukotka, Fiji) is drawn at the right-hand edge."""
    for part in polygons(land):
        atlas.give(territory, affinity.translate(part, 360) if part.bounds[2] < -168.5 else part)
