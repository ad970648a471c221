#include "support/template_trial.h"

#define assert_gives(trial, body, expected)                                                        \
    assert_string_equal(pp_trial_run_body(trial, body), expected)

static const char avbp[] = "avbp-loops.txt";
static const char tree[] = "cloverleaf-cpp-tree.txt";
static const char builds[] = "cloverleaf-compilers.txt";

static const PpTable *
first_table(const PpTrial *trial)
{
    return pp_block_child(trial->document->body, 0)->table;
}

PP_TEST(test_white_space_collapses_across_styles_and_lines)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial, "<p>\n  a  <b> b </b>\tc <br/> {{d}} <code> </code></p>", "a b c\n{d}");
    assert_string_equal(pp_block_child(trial->document->body, 0)->text,
                        "a " PP_STRONG("b ") "c\n{d}" PP_CODE(""));
    assert_gives(trial, "<p>x<if test='0'>a</if>\n<else>b</else></p>", "xb");
}

PP_TEST(test_missing_is_a_dash_and_matches_nothing)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<param name='x'/><p>{$x} {$x + 1} {1 div 0} {percent($x)} {max($x, 1)} {$x = 0} "
                 "{$x != 0} {$x &lt; 1} {has($x)} {has(0)} {first($x, 'y')} [{''}]</p>",
                 "– – – – – no no no no yes y []");
}

PP_TEST(test_numbers_print_for_people_and_ids_as_they_are)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<p>{12345} {1 div 3} {0.001} {fixed(2.675, 2)} {percent(5, 0)} {speedup(1.5)} "
                 "{plural(1, 'loop')} {plural(1200, 'loop')} {plural(2, 'index', 'indices')}</p>",
                 "12,345 0.33 0.001 2.68 5% 1.50× 1 loop 1,200 loops 2 indices");
    assert_gives(trial, "<p>{rough-percent(44.8)} {rough-percent(6.3)} {rough-percent(99.8)}</p>",
                 "45% 6.3% 99.8%");
    assert_gives(trial, "<let name='i' of='loops' where='$position = 2' value='$id'/><p>{$i}</p>",
                 "12045");
}

PP_TEST(test_parameters_are_set_and_stay_text)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);
    const char *body = "<param name='n' default='1'/><param name='who'/>"
                       "<for-each of='loops' top='{$n}'><p>{$id} {$who}</p></for-each>";

    assert_gives(trial, body, "983 –");
    g_hash_table_insert(trial->input.parameters, (gpointer) "n", (gpointer) "2");
    g_hash_table_insert(trial->input.parameters, (gpointer) "who", (gpointer) "\x03{$n}");
    assert_gives(trial, body, "983 \\x03{$n}\n12045 \\x03{$n}");
    g_hash_table_insert(trial->input.parameters, (gpointer) "n", (gpointer) "many");
    assert_gives(trial, body,
                 "t.xml:1: top cannot be \"many\"; give a whole number from 0 upwards");
    g_hash_table_insert(trial->input.parameters, (gpointer) "woh", (gpointer) "");
    assert_gives(trial, body,
                 "t.xml: the template has no parameter \"woh\"; did you mean \"who\"?");
}

PP_TEST(test_else_follows_a_false_test_or_no_rows)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<if test='0'><p>a</p></if><else test='1'><p>b</p></else><else><p>c</p></else>"
                 "<for-each of='comparison'><p>d</p></for-each><else><p>e</p></else>"
                 "<table of='loops' where='0'><column value='$id'/></table><else><p>f</p></else>",
                 "b\ne\nf");
}

PP_TEST(test_shown_and_other_rows_add_up_to_the_total)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<table of='loops' top='2' total='yes'><column label='Id' value='$id'/>"
                 "<column label='In' value='$function'/><column label='Own' unit='%' "
                 "value='$exclusive'/><column label='All' value='$inclusive'/></table>",
                 "Id|In|Own, %|All\n983|cudbgApiInit|6.30|6.30\n12045|get_bcells|5.57|5.57\n"
                 "|108 other loops|20.74|\n|Total|32.61|");
    assert_gives(trial, "<table of='loops' top='1'><column value='$inclusive'/></table>",
                 "6.30\n[109 left out]");
}

PP_TEST(test_rows_left_out_by_only_are_counted)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, "get_bcells");

    assert_gives(trial,
                 "<table of='functions' sort='name' total='yes'><column value='$name'/>"
                 "<column value='$coverage'/></table>",
                 "get_bcells|11.20\n42 other functions|21.41\nTotal|32.61");
}

PP_TEST(test_sorting_puts_missing_values_last)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<p><for-each of='loops' where='$position &lt; 4' sort='first-line' "
                 "order='ascending'>{$id} </for-each></p>"
                 "<p><for-each of='loops' where='$position &lt; 4' sort='first-line'>{$id} "
                 "</for-each></p>",
                 "12051 12045 983\n12045 12051 983");
}

PP_TEST(test_groups_sum_what_adds_and_keep_what_agrees)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<for-each of='loops' group='function' sort='exclusive' top='1'>"
                 "<p>{$group} {$members} {$exclusive} {$threads} {$inclusive} {$id}</p>"
                 "<p><for-each of='loops'>{$id} </for-each></p></for-each>",
                 "get_bcells 4 11.20 1 – –\n12045 12051 12050 12044");
}

PP_TEST(test_rows_follow_the_enclosing_function_and_run)
{
    g_autoptr(PpTrial) one = pp_trial_new(tree, NULL);
    g_autoptr(PpTrial) several = pp_trial_new(builds, NULL);

    assert_gives(
        one,
        "<for-each of='functions' top='2'><let name='n' of='symbols' sum='1'/>"
        "<let name='all' of='symbols' sum='$coverage'/><p>{$name} {$n} {$all}</p></for-each>",
        "advec_mom_kernel 12 36.09\nadvec_cell_kernel 8 19.72");
    assert_gives(several,
                 "<for-each of='runs' top='2'><let name='all' of='functions' sum='$time'/>"
                 "<p>{$run} {$all}</p></for-each>",
                 "orig_HBM 253.05\ngcc_2_HBM 42.73");
}

PP_TEST(test_a_column_for_each_run)
{
    g_autoptr(PpTrial) trial = pp_trial_new(builds, NULL);

    assert_gives(trial,
                 "<table of='comparison' where=\"$name = 'advec_mom_kernel'\">"
                 "<let name='half' value='$time div 2'/><for-each of='runs' top='2'>"
                 "<column label='{$run}' value='$time'/><column value='$half' decimals='1'/>"
                 "</for-each></table>",
                 "orig_HBM||gcc_2_HBM|\n37.20|18.6|14.75|7.4");
}

PP_TEST(test_every_column_and_row_of_the_input_can_be_shown)
{
    g_autoptr(PpTrial) index = pp_trial_new(avbp, NULL);
    g_autoptr(PpTrial) several = pp_trial_new(builds, NULL);

    pp_trial_run_body(index, "<table of='loops'><for-each of='columns'>"
                             "<column label='{$header}' value='$cell'/></for-each></table>");
    assert_int_equal(first_table(index)->columns->len, 19);
    assert_near(pp_table_cell(first_table(index), 1, 2)->value, 677.71, 0);
    pp_trial_run_body(several, "<table of='input-rows'><for-each of='columns'><for-each of='runs'>"
                               "<column value='$cell'/></for-each></for-each></table>");
    assert_int_equal(first_table(several)->columns->len, 48);
    assert_int_equal(first_table(several)->rows->len, 202);
}

PP_TEST(test_a_filtered_tree_keeps_the_rows_above_a_match)
{
    g_autoptr(PpTrial) trial = pp_trial_new(tree, NULL);

    assert_gives(trial,
                 "<table of='tree' where='$id = 485' total='yes'><column value='$name'/>"
                 "<column value='$coverage'/></table>",
                 "PdV_kernel|7.87\nLoop 482|0.00\nLoop 486|0.01\nLoop 485|7.86");
    assert_int_equal(pp_table_row(first_table(trial), 3)->depth, 3);
    assert_int_equal(pp_table_row(first_table(trial), 3)->node, PP_NODE_LEAF);
}

PP_TEST(test_what_is_empty_goes)
{
    g_autoptr(PpTrial) trial = pp_trial_new(tree, NULL);

    assert_gives(
        trial,
        "<page-break/><heading>T</heading><heading>A</heading><row><stack><heading>B"
        "</heading><list/></stack></row><heading>C</heading><table of='loops' top='1'>"
        "<column label='V' value='$vectorization'/><column label='Id' value='$id'/></table>"
        "<page-break/><heading>D</heading><p> </p><page-break/>",
        "T\nC\nId\n485\n[184 left out]");
}

PP_TEST(test_parts_take_parameters_and_find_files_beside_them)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    pp_trial_write(trial, "parts/a.xml",
                   "<part><param name='x' default='d'/><p>{$x} <include file='b.xml'/></p></part>");
    pp_trial_write(trial, "parts/b.xml", "<part>{$outer}</part>");
    assert_gives(trial,
                 "<let name='outer' value='7'/><include file='parts/a.xml'/>"
                 "<include file='parts/a.xml' x='{$outer + 1}'/>",
                 "d 7\n8 7");
}

PP_TEST(test_a_users_names_do_not_reach_built_in_parts)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);
    const char *plain = pp_trial_run_body(trial, "<findings/>");

    assert_contains(plain, "1.51×");
    assert_gives(trial, "<param name='top' default='1'/><let name='rank' value='9'/><findings/>",
                 plain);
}

PP_TEST(test_page_sizes)
{
    static const struct {
        const char *size;
        double width, height;
    } cases[] = {
        { "letter", 612, 792 },    { "A4-landscape", 841.89, 595.28 }, { "4x3in", 288, 216 },
        { "400pxx2in", 300, 144 }, { "800x600px", 600, 450 },          { "slide", 960, 540 },
    };
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        trial->input.size = cases[i].size;
        assert_gives(trial, "<p>x</p>", "x");
        assert_near(trial->document->page.width, cases[i].width, 1e-6);
        assert_near(trial->document->page.height, cases[i].height, 1e-6);
    }
    trial->input.size = "ieee-colum";
    assert_contains(pp_trial_run_body(trial, ""), "did you mean \"ieee-column\"?");
    trial->input.size = "2mm";
    assert_contains(pp_trial_run_body(trial, ""), "out of range");
}

PP_TEST(test_a_parameter_of_yes_or_no_is_a_condition)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);
    const char *body = "<param name='on' default='no'/><p>{choose($on and 1, 'a', 'b')} {$on}</p>";

    assert_gives(trial, body, "b no");
    g_hash_table_insert(trial->input.parameters, (gpointer) "on", (gpointer) "yes");
    assert_gives(trial, body, "a yes");
    g_hash_table_insert(trial->input.parameters, (gpointer) "on", (gpointer) "yse");
    assert_gives(trial, body, "t.xml:1: on cannot be \"yse\"; did you mean \"yes\"?");
}

PP_TEST(test_a_running_column_and_the_noun_of_the_rest)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<table of='loops' top='2' noun='kernel'><column value='$id'/>"
                 "<column value='$exclusive' running='yes'/></table>",
                 "983|6.30\n12045|11.87\n[108 left out]");
    assert_string_equal(first_table(trial)->noun, "kernel");
}

PP_TEST(test_small_values_get_no_more_decimals_than_they_have)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial, "<table of='runs'><column value='0.02'/><column value='0.002'/></table>",
                 "0.02|0.0020");
}

PP_TEST(test_a_heading_stays_over_its_chart_but_not_over_the_next_sections)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);

    assert_gives(trial,
                 "<heading>T</heading><heading>Mine</heading><main-chart/>"
                 "<heading>Empty</heading><list/><main-chart kind='nest'/>",
                 "T\nMine\nWhere the time goes\n[balance]\nThe hottest loops\n[nest]");
}

PP_TEST(test_charts_repeat_neither_a_title_nor_with_once_a_figure)
{
    g_autoptr(PpTrial) trial = pp_trial_new(avbp, NULL);
    const char *text =
        pp_trial_run_body(trial, "<heading>{figure-title('nest')}</heading>"
                                 "<chart kind='nest' once='yes'/><chart kind='nest' once='yes'/>"
                                 "<chart kind='gains' title='Mine'/>");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    assert_string_not_equal(lines[1], lines[0]);
    assert_string_equal(lines[3], "[nest]");
    assert_string_equal(lines[4], "Mine");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_parameter_of_yes_or_no_is_a_condition),
        cmocka_unit_test(test_a_running_column_and_the_noun_of_the_rest),
        cmocka_unit_test(test_small_values_get_no_more_decimals_than_they_have),
        cmocka_unit_test(test_a_heading_stays_over_its_chart_but_not_over_the_next_sections),
        cmocka_unit_test(test_charts_repeat_neither_a_title_nor_with_once_a_figure),
        cmocka_unit_test(test_white_space_collapses_across_styles_and_lines),
        cmocka_unit_test(test_missing_is_a_dash_and_matches_nothing),
        cmocka_unit_test(test_numbers_print_for_people_and_ids_as_they_are),
        cmocka_unit_test(test_parameters_are_set_and_stay_text),
        cmocka_unit_test(test_else_follows_a_false_test_or_no_rows),
        cmocka_unit_test(test_shown_and_other_rows_add_up_to_the_total),
        cmocka_unit_test(test_rows_left_out_by_only_are_counted),
        cmocka_unit_test(test_sorting_puts_missing_values_last),
        cmocka_unit_test(test_groups_sum_what_adds_and_keep_what_agrees),
        cmocka_unit_test(test_rows_follow_the_enclosing_function_and_run),
        cmocka_unit_test(test_a_column_for_each_run),
        cmocka_unit_test(test_every_column_and_row_of_the_input_can_be_shown),
        cmocka_unit_test(test_a_filtered_tree_keeps_the_rows_above_a_match),
        cmocka_unit_test(test_what_is_empty_goes),
        cmocka_unit_test(test_parts_take_parameters_and_find_files_beside_them),
        cmocka_unit_test(test_a_users_names_do_not_reach_built_in_parts),
        cmocka_unit_test(test_page_sizes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
