"""Titles that break a tie between columns whose values fit a role equally well."""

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
# Of several columns of labels, one with such a title is the likeliest region.
WEAK_REGION_NAMES = (
    *("geo", "geography", "refarea", "location", "bundesland", "landkreis", "kreis", "bezirk", "gemeinde", "région"),
    *("département", "commune", "región", "provincia", "municipio", "regione", "comune", "gemeente", "kommune"),
)
POPULATION_NAMES = ("population", "pop", "einwohner", "población")
COORDINATE_NAMES = ("latitude", "longitude", "easting", "northing", "lat", "lon", "lng")
