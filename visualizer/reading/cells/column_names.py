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
WEAK_COUNT_NAMES = ("value", "total", "number", "incidents", "calls", "cases", "events")
EPSILON_NAMES = ("epsilon", "eps", "ε")
PERSON_NAMES = ("simresident", "person", "personid")
