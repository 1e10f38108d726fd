from ctxbench.core.codes.registry import get_finding_codes


def test_explain_prints_explanation_and_examples_for_normalized_code(create_host, snapshot):
    assert create_host().run("explain", "Dead_Pattern").stdout == snapshot


def test_explain_without_code_lists_all_codes(create_host):
    host = create_host()
    codes = list(get_finding_codes())
    assert set(codes) <= set(host.run("explain").stdout.split())
    assert [entry["code"] for entry in host.run("explain", "--json").json["explanations"]] == codes


def test_explain_suggests_closest_code(create_host):
    result = create_host().run("explain", "dead-patern")
    assert result.exit_code == 2
    assert '"dead-pattern"' in result.stderr
