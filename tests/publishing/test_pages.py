from publishing.pages import has_a_heading, with_html_rules


def test_a_rule_becomes_html_but_an_underline_and_a_listing_do_not():
    others = "Title\n---\n\n```\n---\n```\n"
    assert with_html_rules(f"{others}---") == f"{others}\n<hr>\n"


def test_a_comment_in_a_listing_is_no_heading():
    assert has_a_heading("Words.\n\n## Part")
    assert not has_a_heading("```python\n# comment\n```")
