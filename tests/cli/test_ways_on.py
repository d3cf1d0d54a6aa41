"""A command that cannot go on says what to do next."""


def test_a_ground_truth_alone_leads_to_plan_and_privatize(cli, write):
    assert "slicewise plan" in cli("assess", write("truth.csv", "region,type\nA,x\n")).err
    assert "slicewise plan" not in cli("assess").err


def test_a_file_that_lacks_a_column_can_be_left_out_only_if_two_others_remain(cli, write):
    truth, one, other = (write(f"{name}.csv", "region,type\nA,x\nB,y\n") for name in ("truth", "one", "other"))
    lacking = write("lacking.csv", "type\nx\ny\n")
    assert "leave that file out" in cli("compare", truth, one, other, lacking).err
    assert "has no 'region' column" in (pair := cli("compare", truth, one, lacking).err) and "leave that" not in pair
    assert "leave that" not in cli("compare", lacking, one, other, truth, "--region", "region").err


def test_each_command_has_its_own_help(cli):
    assert "Score a submission" in cli("score", "--help").out and "Mend a published" in cli("improve", "--help").out
