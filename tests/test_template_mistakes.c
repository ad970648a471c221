#include "support/template_trial.h"

static PpTrial *
new_trial(void)
{
    return pp_trial_new("avbp-loops.txt", NULL);
}

PP_TEST(test_each_mistake_gets_its_line_and_advice)
{
    static const char *const cases[][2] = {
        { "<tabel/>", "no element <tabel>; did you mean \"table\"?" },
        { "<p tones='note'/>", "no attribute \"tones\"; did you mean \"tone\"?" },
        { "<p tone='nose'/>", "tone cannot be \"nose\"; did you mean \"note\"?" },
        { "<figure kind='nets'/>", "did you mean \"nest\"?" },
        { "<chart kind='nets'/>", "did you mean \"nest\"?" },
        { "<if test=\"can-draw('nets')\"/>", "did you mean \"nest\"?" },
        { "<figure/>", "<figure> lacks its kind" },
        { "<for-each of='loop'/>", "did you mean \"loops\"?" },
        { "<for-each/>", "which rows" },
        { "<for-each of='loops' where='0 and $exclusve'/>", "did you mean \"exclusive\"?" },
        { "<for-each of='loops' sort='exclusve'/>", "did you mean \"exclusive\"?" },
        { "<for-each of='loops' where='exclusive > 1'/>", "lacks its $; write $exclusive" },
        { "<for-each of='loops' where='$level = Single'/>", "neither the quotes" },
        { "<p>{$vectorization}</p>", "only in rows of loops" },
        { "<p>{precent(1)}</p>", "did you mean \"percent\"?" },
        { "<p>{shorten('a')}</p>", "shorten() is given 1 argument; give it 2" },
        { "<p>{$runs / 2}</p>", "divide with div" },
        { "<p>{$runs-1}</p>", "space before a minus" },
        { "<p>{$runs == 1}</p>", "single =" },
        { "<p>{$runs AND 1}</p>", "join its parts" },
        { "<p>{(1 + 2}</p>", "parenthesis" },
        { "<p>{}</p>", "operand" },
        { "<p>{$runs</p>", "never closed" },
        { "<if test='{$runs}'/>", "remove its braces" },
        { "<if test='$runs < 2'/>", "&lt;" },
        { "<p>R&D</p>", "& as &amp;" },
        { "<p>{count($runs)}</p>", "add up rows with <let" },
        { "<param name='on' default='no'/><if test=\"$on = 'no'\"/>", "write $on or not($on)" },
        { "words", "put it in a <p>" },
        { "<column value='1'/>", "put it in a <table>" },
        { "<else/>", "follows no <if>" },
        { "<heading level='4'/>", "from 1 to 3" },
        { "<let name='x'/>", "needs one meaning" },
        { "<row><param name='x'/></row>", "directly in <report>" },
        { "<row><page-break/></row>", "cannot stand in a row" },
        { "<table of='loops'><column/></table>", "nothing to show" },
        { "<table of='loops'><column label='{$id}' value='1'/></table>", "same for all rows" },
        { "<param name='module'/><for-each of='loops' where='$module = $module'/>", "rename your" },
        { "<figure kind='heatmap'/>", "the heatmap figure needs" },
        { "<p xmlns='urn:other'/>", "see the template reference" },
    };
    g_autoptr(PpTrial) trial = new_trial();

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *body = g_strconcat("\n<p>a\nb</p><!-- c\n-->", cases[i][0], NULL);
        const char *message = pp_trial_run_body(trial, body);

        assert_contains(message, cases[i][1]);
        assert_contains(message, "t.xml:4: ");
    }
}

PP_TEST(test_a_mistake_in_long_text_gets_its_own_line)
{
    g_autoptr(PpTrial) trial = new_trial();

    assert_contains(pp_trial_run_body(trial, "<p>a\n<b>b\nc</b>\nd {$runs}\n{$rusn}\n\n</p>"),
                    "t.xml:5: ");
    pp_trial_write(trial, "parts/a.xml", "<part>\n<p>{$rusn}</p></part>");
    assert_contains(pp_trial_run_body(trial, "<include file='parts/a.xml'/>"), "parts/a.xml:2: ");
}

PP_TEST(test_unknown_templates_are_named)
{
    g_autoptr(PpTrial) trial = new_trial();

    assert_contains(pp_trial_run(trial, "tiket"), "did you mean \"ticket\"?");
    assert_contains(pp_trial_run(trial, "no/such.xml"), "no/such.xml: cannot read");
    assert_contains(pp_trial_run(trial, pp_trial_write(trial, "e.xml", "")), "e.xml:1: ");
    assert_contains(pp_trial_run(trial, pp_trial_write(trial, "p.xml", "<part/>")), "<report>");
}

PP_TEST(test_a_template_may_not_include_itself)
{
    g_autoptr(PpTrial) trial = new_trial();

    pp_trial_write(trial, "a.xml", "<part><include file='sub/b.xml'/></part>");
    pp_trial_write(trial, "sub/b.xml", "<part><include file='../a.xml'/></part>");
    assert_contains(pp_trial_run_body(trial, "<include file='a.xml'/>"), "includes itself");
    assert_contains(pp_trial_run_body(trial, "<include file='./t.xml'/>"), "includes itself");
}

PP_TEST(test_doubling_includes_meet_the_node_limit)
{
    g_autoptr(PpTrial) trial = new_trial();

    pp_trial_write(trial, "0.xml", "<part><p>x</p></part>");
    for (int i = 1; i <= 40; i++) {
        pp_trial_write(
            trial, pp_arena_printf(trial->arena, "%d.xml", i),
            pp_arena_printf(trial->arena,
                            "<part><include file='%d.xml'/><include file='%d.xml'/></part>", i - 1,
                            i - 1));
    }
    assert_contains(pp_trial_run_body(trial, "<include file='40.xml'/>"), "10,000,000 nodes");
}

PP_TEST(test_nested_repeats_and_doubling_text_meet_the_node_limit)
{
    g_autoptr(PpTrial) trial = new_trial();
    g_autoptr(GString) repeats = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new("<let name='a'>0123456789</let>");

    for (int i = 0; i < 40; i++) {
        g_string_append(g_string_prepend(repeats, "<for-each of='checks'>"), "</for-each>");
        g_string_append(text, i % 2 == 0 ? "<let name='a' value='concat($a, $a, $a, $a)'/>"
                                         : "<let name='a'>{$a}{$a}</let>");
    }
    assert_contains(pp_trial_run_body(trial, repeats->str), "10,000,000 nodes");
    assert_contains(pp_trial_run_body(trial, text->str), "limit");
    g_string_insert(repeats, strstr(repeats->str, "</") - repeats->str, "\n<chart kind='nest'/>");
    assert_contains(pp_trial_run_body(trial, repeats->str), "t.xml:2: the template expands");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_mistake_gets_its_line_and_advice),
        cmocka_unit_test(test_a_mistake_in_long_text_gets_its_own_line),
        cmocka_unit_test(test_unknown_templates_are_named),
        cmocka_unit_test(test_a_template_may_not_include_itself),
        cmocka_unit_test(test_doubling_includes_meet_the_node_limit),
        cmocka_unit_test(test_nested_repeats_and_doubling_text_meet_the_node_limit),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
