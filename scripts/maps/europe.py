"""Which land makes up each territory of Europe."""

from pathlib import Path

from shapely import Polygon, box

from scripts.maps.atlas import NOBODY, Atlas, placings
from scripts.maps.natural_earth import Record, by_member, features
from tenka_server.mapmaker import Document
from tenka_server.mapmaker.projection import Sheet, miller_about

FRAME = box(-12, 31, 44, 66.5)

# A province goes by its own name if that is listed, then by its region or nation, then by its country.
COUNTRIES = by_member(
    {
        "ireland": "IRL",
        "norway": "NOR",
        "sweden": "SWE",
        "finland": "FIN ALD",
        "denmark": "DNK",
        "portugal": "PRT",
        "leonCastile": "ESP GIB",
        "barcelona": "AND",
        "morocco": "MAR",
        "algeria": "DZA",
        "tunisia": "TUN LBY",
        "france": "FRA",
        "burgundy": "MCO",
        "friesland": "NLD",
        "lorraine": "BEL LUX",
        "swabia": "CHE LIE",
        "bavaria": "AUT",
        "bohemia": "CZE",
        "hungary": "HUN SVK ROU",
        "lombardy": "ITA",
        "rome": "SMR VAT",
        "kingdomOfSicily": "MLT",
        "venice": "SVN HRV BIH",
        "serbia": "SRB KOS MNE MKD ALB",
        "greece": "GRC",
        "bulgaria": "BGR",
        "turkey": "TUR CYP CYN ESB WSB",
        "poland": "POL",
        "lithuania": "LTU LVA",
        "estonia": "EST",
        "smolensk": "RUS",
        "polotsk": "BLR",
        "rusland": "UKR",
        "galicia": "MDA",
    }
)

PROVINCES = {
    "GBR": {"scotland": "Scotland", "england": "England", "wales": "Wales", "ireland": "Northern Ireland"},
    "ESP": {
        "navarre": "País Vasco, Foral de Navarra, La Rioja, Aragón",
        "barcelona": "Cataluña, Islas Baleares",
        "valencia": "Valenciana, Murcia, Albacete, Cuenca",
        "granada": "Granada, Almería, Málaga, Jaén",
        "morocco": "Ceuta, Melilla",
    },
    "FRA": {
        "normandy": "Normandie",
        "brittany": "Bretagne",
        "burgundy": "Bourgogne-Franche-Comté, Auvergne-Rhône-Alpes, Provence-Alpes-Côte-d'Azur, Gard, Corse",
        "france": "Allier, Cantal, Haute-Loire, Puy-de-Dôme",
        "lorraine": "Grand Est, Nord, Pas-de-Calais, Aisne",
    },
    "DEU": {
        "denmark": "Schleswig-Holstein, Mecklenburg-Vorpommern, Brandenburg, Berlin",
        "lorraine": "Nordrhein-Westfalen, Hessen, Rheinland-Pfalz, Saarland",
        "friesland": "Bremen, Hamburg, Niedersachsen",
        "saxony": "Sachsen-Anhalt, Thüringen",
        "franconia": "Baden-Württemberg",
        "bavaria": "Bayern",
        "bohemia": "Sachsen",
    },
    "ITA": {
        "bavaria": "Friuli-Venezia Giulia",
        "rome": "Toscana, Umbria, Lazio, Marche",
        "kingdomOfSicily": "Abruzzo, Molise, Campania, Apulia, Basilicata, Calabria, Sicily",
        "sardinia": "Sardegna",
    },
    "CZE": {"highlands": "Vysočina, Jihomoravský, Olomoucký, Zlínský, Moravskoslezský"},
    "POL": {
        "pomerania": "West Pomeranian, Pomeranian, Kuyavian-Pomeranian",
        "prussia": "Warmian-Masurian, Podlachian",
    },
    "ROU": {"galicia": "Suceava, Botosani, Neamt, Iasi, Bacau, Vaslui, Vrancea, Galati, Braila, Tulcea, Constanta"},
    "UKR": {
        "hungary": "Transcarpathia",
        "galicia": "L'viv, Ivano-Frankivs'k, Chernivtsi, Ternopil', Khmel'nyts'kyy, Vinnytsya",
    },
    "RUS": {
        "prussia": "Kaliningrad",
        "novgorod": "City of St. Petersburg, Leningrad, Novgorod, Vologda, Kostroma, Arkhangel'sk",
        "rusland": "Volgograd, Rostov, Krasnodar, Adygey, Stavropol', Kalmyk, Karachay-Cherkess, Kabardin-Balkar, "
        "North Ossetia, Crimea, Sevastopol",
        NOBODY: "Karelia, Murmansk, Nenets",
    },
}

# In degrees east and north, where the spot or line that is worked out reads less well.
COUNTERS = {
    "denmark": (12.6, 53.3),
    "england": (-1.2, 52.4),
    "poland": (20, 51.5),
    "hungary": (23.6, 46),
    "tunisia": (9.4, 34.6),
}
CAPTIONS = {
    "britishIsles": (-6.3, 60.1),
    "scandinavia": (3.5, 64.6),
    "iberia": (-8, 44.7),
    "maghreb": (4.6, 38),
    "france": (-7, 46.9),
    "germany": (3.8, 55.1),
    "centralEurope": (20.3, 47.9),
    "italy": (12.6, 39.3),
    "balkans": (27, 33.6),
    "baltic": (18.6, 56.1),
    "easternEurope": (36, 52.6),
}
ROUTES = {
    ("leonCastile", "morocco"): (-6.3, 36.9, -6.1, 34.9),
    ("denmark", "sweden"): (10.5, 56.4, 13, 56.9),
    ("barcelona", "burgundy"): (2.9, 41.9, 6, 43.35),
}


def draw_europe(source: Path) -> Document:
    """Returns Europe's document, drawn from Natural Earth's provinces at 1:10m."""
    atlas = Atlas()
    for record, land in features(source, "ne_10m_admin_1_states_provinces_lakes", FRAME):
        if record["adm0_a3"] not in ("FRO", "IMN", "JEY", "GGY"):
            atlas.give(_territory(record), land.intersection(FRAME))
    atlas.cede("friesland", "saxony", Polygon([(9.9, 51), (9.9, 53.38), (10.4, 53.38), (12, 53.4), (12, 51)]))
    atlas.cede(
        "bavaria", "franconia", Polygon([(8.6, 48.6), (14.4, 49.1), (14.4, 51), (8.6, 51)]) - box(14, 48, 15, 52)
    )
    atlas.cede("novgorod", NOBODY, Polygon([(26, 59.8), (33.5, 61.37), (33.5, 62), (26, 62)]))
    atlas.cede("tunisia", NOBODY, box(16.5, 30, 30, 34))

    sheet = Sheet.around(FRAME.bounds, miller_about(48), 1600)
    placed = placings(sheet, COUNTERS, CAPTIONS, ROUTES)
    return atlas.document("europe", sheet, placed, gap=2.2, speck=45, corners=6300)


def _territory(record: Record) -> str:
    named = by_member(PROVINCES.get(record["adm0_a3"], {}), ", ")
    found = (named[record[field]] for field in ("name", "region", "geonunit") if record[field] in named)
    return next(found, COUNTRIES.get(record["adm0_a3"], NOBODY))
