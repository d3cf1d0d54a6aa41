"""The words that headers use for each role."""

# Each list is in order of preference, spelled as `column_key` gives it.
REGION_NAMES = (
    *("region", "neighborhood", "neighbourhood", "regionname", "neighborhoodname", "neighbourhoodname"),
    *("communityarea", "area", "areaname", "district", "borough", "ward", "precinct", "beat", "zone"),
    *("tract", "censustract", "zip", "zipcode", "postcode", "county", "fips", "geoid", "municipality"),
    *("place", "city", "province", "state", "country"),
)
DATE_NAMES = (
    *("period", "date", "datetime", "timestamp", "yearmonth", "incidentdate", "calldate", "calldatetime"),
    *("eventdate", "occurred", "reportdate", "createddate"),
)
TYPE_NAMES = (
    *("incidenttype", "recordtype", "type", "category", "calltype", "crimetype", "primarytype"),
    *("eventtype", "complainttype", "offensetype", "offense", "offence", "crime", "kind"),
)
COUNT_NAMES = ("count", "counts", "noisycount", "n", "frequency", "freq", "records")
# These count only when nothing else is left: in a file of records, 'value' may well be a price.
WEAK_COUNT_NAMES = (
    *("value", "total", "number", "incidents", "calls", "cases", "events", "deaths", "obsvalue"),
    *("anzahl", "wert", "fälle", "nombre", "valeur", "effectif", "cantidad", "casos", "valor", "aantal", "antal"),
)
EPSILON_NAMES = ("epsilon", "eps", "ε")
PERSON_NAMES = ("simresident", "person", "personid")
# These make a region only in a table of counts that has no other.
WEAK_REGION_NAMES = (
    *("geo", "geography", "refarea", "location", "bundesland", "landkreis", "kreis", "bezirk", "gemeinde", "région"),
    *("département", "commune", "región", "provincia", "municipio", "regione", "comune", "gemeente", "kommune"),
)
REGION_CODE_NAMES = ("code", "geocode", "gisjoin", "areacode", "regioncode")
REMARK_NAMES = ("notes", "note", "footnotes", "flag", "flags", "obsflag")
POPULATION_NAMES = ("population", "pop", "einwohner", "población")
ROW_NUMBER_NAMES = ("id", "index", "row", "no", "rowid")
KEY_NAMES = frozenset(REGION_NAMES + TYPE_NAMES + PERSON_NAMES + ("objectid", "fid"))

# Words that tell what a column holds, wherever they stand in its title.
COUNTING_WORDS = frozenset({"count", "counts", "cnt", "anzahl", "nombre", "cantidad", "aantal", "antal", "#"})
NAME_WORDS = frozenset({"name", "label", "nom", "nombre", "naam", "nome", "navn"})
CODE_WORDS = frozenset({"code", "fips", "geoid", "zip", "zipcode", "postcode", "ags", "plz", "código", "codigo"})
COORDINATE_WORDS = frozenset({"x", "y", "lat", "lon", "lng", "long", "coord", "latitud", "longitud", "breite", "länge"})
TIME_WORDS = frozenset(
    {"time", "period", "date", "year", "fy", "month", "week", "zeit", "zeitraum", "datum", "période", "periodo"}
)
RATE_WORDS = frozenset(
    {"rate", "ratio", "percent", "percentage", "pct", "%", "per", "share", "mean", "average", "avg", "median"}
    | {"density", "incidence", "inzidenz", "anteil", "quote", "taux", "tasa", "porcentaje"}
)
DETAIL_WORDS = frozenset(
    {"age", "alter", "âge", "edad", "sex", "gender", "race", "priority", "severity", "floor"}
    | {"hour", "hr", "stunde", "heure", "hora", "minute", "second", "time", "day", "weekday", "week", "month"}
    | {"quarter", "year", "years"}
)
MEASURE_WORDS = frozenset(
    {"hours", "minutes", "seconds", "duration", "distance", "speed", "height", "temperature", "rating", "score"}
    | {"price", "cost", "fee", "fare", "income", "salary"}
)
