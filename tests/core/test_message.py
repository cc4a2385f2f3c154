from approval_bot.core.message import and_more


def test_a_list_that_was_cut_short_says_by_how_much_and_where_the_rest_is():
    assert and_more(0, "/pending") == and_more(-2) == []
    assert and_more(1200, "/pending") == [("…and 1,200 more: ", "/pending")]
    assert and_more(1, noun="warning") == ["…and 1 more warning"]
