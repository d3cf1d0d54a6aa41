"""Facts files and the options for uses, as users give them."""

import numpy as np
import pytest

import visualizer as sw

TRUE = "region,year,Theft,Noise\nBaía,2019,10,20\nOld Town,2019,100,250\nHill,2019,40,7\n"
NOISY = "region,year,Theft,Noise\nBaía,2019,12,20\nOld Town,2019,90,250\nHill,2019,47,7\n"
FACTS = "region,population,setting\nBaía,1200,rural\nOld Town,2500.5,urban\nHill,,rural\n"


@pytest.fixture
def files(write):
    return write("true.csv", TRUE), write("noisy.csv", NOISY)


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (FACTS, {}),
        ("setting;Population;name\nurban;2.500,5;old town\nrural;NA;Hill\nrural;1.200;Baia\nall;9;Total\n", {}),
        (
            'Our town\n\nregion,population,setting\nBaía,"1,200",rural\nOld Town,"2,500.5",urban\nHill,-,rural\nEnd\n',
            {},
        ),
        (FACTS.encode("mac_roman"), {"encoding": "mac_roman"}),
    ],
)
def test_facts_as_people_save_them(files, write, content, options):
    if options:
        files = [write(name, text.encode("mac_roman")) for name, text in zip(files, (TRUE, NOISY), strict=True)]
    run = sw.query(*files, facts=write("facts.csv", content), types="Theft", per="population", by="setting", **options)
    table = run.to_frame(by="use").set_index("region")
    assert table.true.to_dict() == {"Baía": 10 / 1200, "Old Town": 100 / 2500.5}
    assert table.group.to_dict() == {"Baía": "rural", "Old Town": "urban"}
    assert run.to_dict()["runs"][0]["left_out"] == {"true_zeros": 0, "without_rate": 1, "without_fact": 0}


@pytest.mark.parametrize(
    ("content", "flags", "said"),
    [
        ("", "", "facts.csv"),
        ("region\nHill\n", "", "needs a header"),
        ("Hill,3\nBaía,4\n", "", "row 1: the table has no header"),
        ("place,pop\nRome,3\nOslo,4\n", "", "no column names the ground truth's regions"),
        (FACTS + "Hill,5,urban\n", "", "row 5: 'Hill' is in row 4 too"),
        (FACTS.replace("1200", "1,200"), "", "row 2: it has more values"),
        (FACTS.replace("1200,", ""), "", "row 2: it has fewer values"),
        (FACTS.replace("setting", "Population"), "", "two columns are named"),
        (FACTS.replace(",,", ",many,"), "--by population", "row 4, column 'population': 'many' is not a number"),
        ("region;pop\nHill;1.200\n", "--per pop", "--decimal"),
        (FACTS, "--by poverty", "no fact 'poverty'. The facts in facts.csv are 'population' and 'setting'."),
        (FACTS, "--per poverty", "The facts in facts.csv are"),
        (FACTS, "--per setting", "divides by numbers"),
        (FACTS.replace("population", "Theft"), "--per Theft", "is both a"),
        (FACTS, "--by setting=1,2", "has no classes"),
        (FACTS, "--by size=5,1", "rising numbers"),
        (FACTS, "--by size=", "rising numbers"),
        (FACTS, "--allocate -5", "an amount above 0"),
        (FACTS, "--allocate inf", "an amount above 0"),
        (FACTS, "--cutoff nan", "a number of 0 or more"),
        (None, "--by poverty", "give a table by region with --facts"),
    ],
)
def test_bad_input_gets_one_error(cli, files, write, content, flags, said):
    facts = [] if content is None else ["--facts", write("facts.csv", content)]
    code, out, err = cli("query", *files, *facts, *flags.split())
    assert (code, out) == (2, "") and said in " ".join(err.replace("`", "").split())


def test_a_config_gives_the_facts_and_the_command_prints_each_use(cli, files, write):
    write("about/facts.csv", FACTS)
    config = write("about/town.toml", 'version = 1\nfacts = "facts.csv"\n')
    _, out, _ = cli("query", *files, "--config", config, "--by", "setting", "--cutoff", 50, "--allocate", 100)
    said = " ".join(out.split())
    assert "where setting is rural" in said and "Hill 47 54 Gained" in said and "Old Town 81.97 79.81 2.16" in said


def test_facts_are_not_added_up_for_groups_of_regions(files, write):
    groups = write("groups.csv", "region,side\nBaía,East\nHill,East\nOld Town,West\n")
    with pytest.raises(sw.InputError, match="facts about other regions"):
        sw.query(*files, group_regions=groups, facts=write("facts.csv", FACTS), per="population")
    of_sides = write("sides.csv", "side,population\nEast,7\nWest,10\n")
    rates = sw.query(*files, group_regions=groups, facts=of_sides, per="population").to_frame(by="use")
    np.testing.assert_array_equal(rates.true, [11, 35])
