/* Tables in text: the samples' shapes, plain tables, and the ways in which people save them. */
#include "base/rich.h"
#include "support/reading.h"

#define TREE_HEADER "Name\tModule\tCoverage run_0 (%)\tNb Threads run_0\tCategories run_0\n"
#define INDEX_HEADER "| Loop id | Source Location | Source Function | Coverage (%) |\n|---|\n"

static PpProfile *
read_sample(const char *name)
{
    g_autofree char *path = g_strdup_printf("examples/profiles/%s.txt", name);

    return profile_of_file(path, PP_READ_NO_HASH);
}

PP_TEST(test_loops_index_keeps_every_column)
{
    g_autoptr(PpProfile) profile = read_sample("avbp-loops");
    const PpRun *run = pp_profile_run(profile, 0);
    const PpLoop *loop = pp_run_loop(run, 1);
    guint without_efficiency = 0;

    assert_int_equal(run->listing, PP_LISTING_LOOPS);
    assert_int_equal(run->loops->len, 110);
    assert_int_equal(run->loop_values.columns->len, 19);
    assert_false(run->label_is_stated);
    assert_string_equal(run->clock, "ONE View");
    assert_near(run->resolution, 0.01, 0);
    assert_string_equal(pp_run_function(run, 0)->module, "libcuda.so.550.90.12");
    assert_null(pp_run_loop(run, 0)->lines.file);
    assert_int_equal(loop->id, 12045);
    assert_string_equal(loop->lines.file, "get_bcells.f90");
    assert_int_equal(loop->lines.last_line, 197);
    assert_true(loop->has_more_regions);
    assert_near(loop_value(run, 1, PP_METRIC_SLOWEST_EXCLUSIVE_TIME), 677.71, 0);
    for (guint i = 0; i < run->loops->len; i++) {
        without_efficiency += isnan(loop_value(run, i, PP_METRIC_ARRAY_ACCESS_PCT)) != 0;
    }
    assert_int_equal(without_efficiency, 32);
}

PP_TEST(test_a_trees_headers_say_what_coverage_means)
{
    g_autoptr(PpProfile) cpp = read_sample("cloverleaf-cpp-tree");
    g_autoptr(PpProfile) fortran = read_sample("cloverleaf-fortran-tree");
    const PpRun *inclusive = pp_profile_run(cpp, 0);
    const PpRun *exclusive = pp_profile_run(fortran, 0);

    assert_int_equal(inclusive->listing, PP_LISTING_TREE);
    assert_int_equal(inclusive->loops->len, 185);
    assert_near(loop_value(inclusive, 0, PP_METRIC_INCLUSIVE_PCT), 7.87, 0);
    assert_true(pp_run_loop(inclusive, 1)->has_children &&
                !pp_run_loop(inclusive, 2)->has_children);
    assert_string_equal(inclusive->facts[PP_FACT_COMPILER], "GCC 14.2.0");
    assert_int_equal(pp_profile_input(cpp, 0)->skipped_lines, 0);
    assert_int_equal(exclusive->loops->len, 421);
    assert_near(loop_value(exclusive, 1, PP_METRIC_EXCLUSIVE_PCT), 3.05, 0);
    assert_near(function_value(exclusive, 0, PP_METRIC_INCLUSIVE_PCT), 37.13, 0);
    assert_lacks(exclusive->facts[PP_FACT_FLAGS], "/home");
}

PP_TEST(test_a_comparisons_runs_hold_only_their_rows)
{
    g_autoptr(PpProfile) profile = read_sample("cloverleaf-compilers");
    const PpRun *run = pp_profile_run(profile, 0);

    assert_int_equal(profile->runs->len, 8);
    assert_string_equal(pp_profile_run(profile, 7)->label, "icx_4_DDR");
    assert_string_equal(pp_run_function(run, 0)->name, "__svml_u64div4_l9");
    assert_int_equal(pp_run_function(run, 0)->input_row, 1);
    assert_near(function_value(run, 0, PP_METRIC_INCLUSIVE_TIME), 76.64, 0);
    assert_near(function_value(run, 0, PP_METRIC_GFLOPS), 3.85, 0);
}

PP_TEST(test_loops_that_exceed_their_function_are_inclusive)
{
    g_autoptr(PpProfile) profile = profile_of_text(
        TREE_HEADER
        "►f+\ta\t50\t1\n►Loop 1 - f.c:1-9 - a+\t\t48\t1\n○Loop 2 - f.c:2-8 - a\t\t45\t1\n");

    assert_near(loop_value(pp_profile_run(profile, 0), 0, PP_METRIC_INCLUSIVE_PCT), 48, 0);
    assert_contains(pp_profile_input(profile, 0)->notes->pdata[0], "including nested loops");
}

PP_TEST(test_categories_copied_as_several_lines_are_one_cell)
{
    g_autoptr(PpProfile) profile =
        profile_of_text(TREE_HEADER "○f\ta\t60\t1\tOMP (%): 96.00\nIO (%): 4.00\n○g++\ta\t40\t1\n");
    const PpRun *run = pp_profile_run(profile, 0);

    assert_string_equal(pp_sheet_text(&run->function_values, PP_METRIC_CATEGORIES, 0),
                        "OMP (%): 96.00, IO (%): 4.00");
    assert_string_equal(pp_run_function(run, 1)->name, "g++");
}

PP_TEST(test_every_way_of_saving_gives_the_same_times)
{
    static const char *const forms[] = {
        "Name,Time (s)\n\"f(a, b)\",1234.5\ng,0.25\n",
        "\xef\xbb\xbfNAME;TIME (S)\r\nf(a, b);1234,5\r\ng;0,25\r\n",
        "sep=;\nMy profile;;\n;;\n;Time(s);Function\n;1.234,50;f(a, b)\n;;\n;0,25;g\n",
        "name\ttime_ms\rf(a, b)\t1 234 500\rg\t250\r",
        "# Times\n\n| Kernel | Time |\n|:--|--:|\n| `f(a, b)` | 1,234.5 s |\n| g | 250 ms |\n",
        "Name,Time\n-,ms\n\"f(a, b)\",1234500\ng,250\n",
        "Name\tTime\n\t[min]\nf(a, b)\t20.575\ng\t0.00416666666666667\n",
        "Name,Time（ms）\n\"f(a, b)\",1234500\ng,250\n",
        "Name,Time (s)\nunmeasured,\n\"f(a, b)\",1234.5\ng,0.25\n",
        "Name | Seconds\n--- | ---\nf(a, b) | 1234.5\ng | .25\nTotal | 1234.75\n",
        "Where,Total time (s),Self time (s)\n\"f(a, b)\",\"2000\",\"1234,5\"\n\"g\",1,\"0,25\"",
        "Name,Time,Time per call\n\"f(a, b)\",1234.5,3\nName,Time,Time per call\ng,2.5E-1,1\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(PpProfile) profile = profile_of_text(forms[i]);
        const PpRun *run = pp_profile_run(profile, 0);

        assert_int_equal(profile->runs->len, 1);
        assert_int_equal(run->functions->len, 2);
        assert_null(run->clock);
        assert_string_equal(pp_run_function(run, 0)->name, "f(a, b)");
        assert_near(function_value(run, 0, PP_METRIC_INCLUSIVE_TIME), 1234.5, 1e-9);
        assert_near(function_value(run, 1, PP_METRIC_INCLUSIVE_TIME), 0.25, 1e-9);
    }
}

PP_TEST(test_every_way_of_naming_builds_gives_the_same_runs)
{
    static const char *const forms[] = {
        "Name,gcc,clang\nf,4,2\ng,NA,1\n",
        "Name,gcc,clang,Speedup\nf,4,2,2\ng,,1,\n",
        ",gcc (s),clang (s),Calls\nf,4,2,7\ng,-,1,7\n",
        "Name,gcc,clang\n,ms,s\nf,4000,2\ng,,1\n",
        "Name,gcc,clang,Remarks\nf,4,2,\ng,,1,inlined by gcc\n",
        "Name,gcc,icx,clang\nf,4,,2\ng,,,1\n",
        "Function;Time gcc (s);Time clang (s)\nf;4;2\ng;n/a;1\n",
        "Function\tgcc time (ms)\tclang time (ms)\nf\t4000\t2000\ng\t\t1000\n",
        "Name,Module,Time (s),,Nb Threads,\n,,gcc,clang,gcc,clang\nf,a,4,2,1,1\ng,a,NA,1,NA,1\n",
        "Name,Module,Time (s),Nb Threads,,\ngcc,clang,gcc,clang,,\nf,a,4,2,1,1\ng,a,NA,1,NA,1\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(PpProfile) profile = profile_of_text(forms[i]);

        assert_int_equal(profile->runs->len, 2);
        assert_string_equal(pp_profile_run(profile, 0)->label, "gcc");
        assert_string_equal(pp_profile_run(profile, 1)->label, "clang");
        assert_int_equal(pp_profile_run(profile, 0)->functions->len, 1);
        assert_near(function_value(pp_profile_run(profile, 0), 0, PP_METRIC_INCLUSIVE_TIME), 4,
                    1e-9);
        assert_near(function_value(pp_profile_run(profile, 1), 1, PP_METRIC_INCLUSIVE_TIME), 1,
                    1e-9);
    }
}

PP_TEST(test_builds_may_share_a_label_or_be_numbers)
{
    g_autoptr(PpProfile) twins = profile_of_text(
        "|Name|Module|Time (s)|Nb Threads|\n|run_0|run_0|run_0|run_0|\n|f|a|4|2|1|1|\n");
    g_autoptr(PpProfile) numbers =
        profile_of_text("|Name|Module|Time (s)|Nb Threads|\n|1|2|1|2|\n|f|a|4|2|1|2|\n");

    assert_near(function_value(pp_profile_run(twins, 1), 0, PP_METRIC_INCLUSIVE_TIME), 2, 0);
    assert_false(pp_profile_run(twins, 1)->label_is_stated);
    assert_string_equal(pp_profile_run(numbers, 1)->label, "2");
}

PP_TEST(test_percents_and_cycles_are_not_seconds)
{
    g_autoptr(PpProfile) percents = profile_of_text("Name,gcc,clang\nf,60%,70 %\ng,40%,30 %\n");
    g_autoptr(PpProfile) cycles = profile_of_text("Name,Cycles\nf,600\n");
    g_autoptr(PpProfile) bare = profile_of_text("Name,Time\nf,600\n");

    assert_near(function_value(pp_profile_run(percents, 1), 0, PP_METRIC_INCLUSIVE_PCT), 70, 0);
    assert_false(
        pp_sheet_has(&pp_profile_run(percents, 1)->function_values, PP_METRIC_INCLUSIVE_TIME));
    assert_string_equal(pp_profile_run(cycles, 0)->unit, "cycles");
    assert_contains(pp_profile_input(bare, 0)->notes->pdata[0], "taken as seconds");
}

PP_TEST(test_totals_and_prose_are_skipped_and_counted)
{
    g_autoptr(PpProfile) profile =
        profile_of_text("Monday's run\nName,Time (s)\nf,3\nsum,1\nTotal,5\nSent by Ada\n");

    assert_int_equal(pp_profile_run(profile, 0)->functions->len, 2);
    assert_near(pp_profile_run(profile, 0)->profiled_time, 5, 0);
    assert_int_equal(pp_profile_input(profile, 0)->skipped_lines, 3);
}

PP_TEST(test_pipes_in_names_do_not_separate)
{
    g_autoptr(PpProfile) profile =
        profile_of_text("| Name | Time (s) |\n| operator||(A, B) | 2 |\n| a\\|b&lt;c&g... | 1 |\n");

    assert_string_equal(pp_run_function(pp_profile_run(profile, 0), 0)->name, "operator||(A, B)");
    assert_string_equal(pp_run_function(pp_profile_run(profile, 0), 1)->name, "a|b<c&g...");
}

PP_TEST(test_loops_survive_an_editor_and_a_code_page)
{
    static const char *const forms[] = {
        TREE_HEADER "►f+\ta\t50\t1\n○Loop 2 – f.c:3–9 – a\t\t40\t1\n",
        TREE_HEADER "►f+\ta\t50\t1\n○Loop" PP_NBSP "2" PP_NBSP "-" PP_NBSP "f.c:3-9" PP_NBSP
                    "-" PP_NBSP "a\t\t40\t1\n",
        TREE_HEADER "?f+\ta\t50\t1\n?Loop 2 - f.c:3-9 - a\t\t40\t1\n?Filters\t\t\t\n",
        INDEX_HEADER "| 2 | a" PP_NBSP "–" PP_NBSP "f.c:3–9 | f | 40 |\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(PpProfile) profile = profile_of_text(forms[i]);
        const PpRun *run = pp_profile_run(profile, 0);

        assert_int_equal(run->functions->len, 1);
        assert_string_equal(pp_run_function(run, 0)->module, "a");
        assert_string_equal(pp_run_loop(run, 0)->lines.file, "f.c");
        assert_int_equal(pp_run_loop(run, 0)->lines.last_line, 9);
    }
}

PP_TEST(test_saved_files_read_alike)
{
    static const char *const names[] = { "quoted.csv", "semicolons.csv", "typed.md" };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat("tests/fixtures/tables/", names[i], NULL);
        g_autoptr(PpProfile) profile = profile_of_file(path, PP_READ_NO_HASH);

        assert_int_equal(pp_profile_run(profile, 0)->functions->len, 2);
        assert_near(function_value(pp_profile_run(profile, 0), 0, PP_METRIC_INCLUSIVE_TIME), 1234.5,
                    1e-9);
    }
}

PP_TEST(test_a_stack_is_not_a_header)
{
    g_autoptr(PpProfile) profile = profile_of_text("main;kernel;time_step 12\nmain;kernel 3\n");

    assert_contains(pp_profile_input(profile, 0)->format, "stacks");
}

PP_TEST(test_doubtful_tables_are_refused_with_their_line)
{
    static const char *const cases[][2] = {
        { INDEX_HEADER "| 1 | a - f.c:1-2 | f |\n| 2 | a - | f | 1 |\n",
          "t.txt:3: the row has 3 cells, but the header calls for 4" },
        { INDEX_HEADER "| 1 | a - f.c:1-2 | f | 2 | 3 |\n", "t.txt:3: the row has 5 cells" },
        { INDEX_HEADER "| 1 | a - f.c:1-2 | f | 2", "t.txt:3: the table is cut short" },
        { INDEX_HEADER "| 1 | a - | f | 2 |\n| 1 | a - | f | 2 |\n",
          "t.txt:4: loop 1 of a is listed twice" },
        { INDEX_HEADER "| x | a - | f | 2 |\n", "t.txt:3: \"x\" is not a loop id" },
        { INDEX_HEADER, "lists no function or loop" },
        { TREE_HEADER "►f+\ta\t50\t1\n○Loop 2 - f.c:2", "t.txt:3: the table is cut short" },
        { "OV - a - Functions and Loops\n" TREE_HEADER "○f\ta\t50\t1\tExe",
          "t.txt:3: the table is cut short" },
        { TREE_HEADER "○f\ta\t50\t1\n○Loop 2 - f.c:2 - a\t\t9\t1\n",
          "t.txt:3: loop 2 does not follow its function" },
        { TREE_HEADER "►f+\ta\t5\t1\n○Loop 2 - f.c:2 - a\t\t40\t1\n", "loop 2 takes more time" },
        { "Name,Time (s)\nf,1,5\n", "t.txt:2: the row has 3 cells" },
        { "Name\tTime (s)\nf\t1,500\n",
          "t.txt:2: \"1,500\" in the column \"Time (s)\" may have decimals or thousands" },
        { "Name,Time (s)\nf,1\ng,fast\n",
          "t.txt:3: \"fast\" in the column \"Time (s)\" is not a number" },
        { "Name,gcc (s),clang (s)\nf,#DIV/0!,2\n",
          "t.txt:2: \"#DIV/0!\" in the column \"gcc (s)\"" },
        { "Name,gcc,clang\nf,about 1,2\ng,1,2\n", "t.txt:2: \"about 1\" in the column \"gcc\"" },
        { "Name,Samples\nf,many\ng,2\n", "t.txt:2: \"many\"" },
        { "Name,gcc,clang\nf,1,2\ng,inf,2\n", "t.txt:3: \"inf\"" },
        { "Name\tSamples\nf\t60.500\ng\t92\n",
          "t.txt:2: \"60.500\" in the column \"Samples\" may" },
        { "Name;Time (ms)\nf;1.500\ng;92\n", "may have decimals or thousands" },
        { "Name,Time (s)\nf,-1\n", "is negative" },
        { "Name,Time (s)\nf,1\ng,5%\n",
          "t.txt:3: \"5%\" in the column \"Time (s)\" is in another unit" },
        { "Name,Time (s)\nf,1\n\"g,2", "t.txt:3: the table is cut short" },
        { "Name,Time (s)\nf,1\n,2\n", "t.txt:3: the row has a time but no name" },
        { "Name,%\nmain,100\nf,90\n", "add up to 190.00%" },
        { "Name,Time,Time\nf,1,2\n", "t.txt:1: two columns are headed" },
        { "Name,Age\nAda,36\n", "no column holds time" },
        { "Name,Build,Time (s)\nf,gcc,1\nf,clang,2\n", "t.txt:3: rows of \"clang\" follow" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_text_refused(cases[i][0], cases[i][1]);
    }
}

PP_TEST(test_too_many_builds_or_columns_are_refused)
{
    g_autoptr(GString) header = g_string_new("");
    g_autoptr(GString) row = g_string_new("");

    for (int i = 0; i < 1025; i++) {
        g_string_append_printf(header, ",b%d", i);
        g_string_append(row, ",1");
    }
    g_autofree char *builds = g_strdup_printf("Name%s\nf%s\n", header->str, row->str);
    g_autofree char *columns = g_strdup_printf("Name,Time%s\nf,1%s\n", header->str, row->str);

    assert_text_refused(builds, "limit of 1,024 runs");
    assert_text_refused(columns, "limit of 256 columns");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_loops_index_keeps_every_column),
        cmocka_unit_test(test_a_trees_headers_say_what_coverage_means),
        cmocka_unit_test(test_a_comparisons_runs_hold_only_their_rows),
        cmocka_unit_test(test_loops_that_exceed_their_function_are_inclusive),
        cmocka_unit_test(test_categories_copied_as_several_lines_are_one_cell),
        cmocka_unit_test(test_every_way_of_saving_gives_the_same_times),
        cmocka_unit_test(test_every_way_of_naming_builds_gives_the_same_runs),
        cmocka_unit_test(test_builds_may_share_a_label_or_be_numbers),
        cmocka_unit_test(test_percents_and_cycles_are_not_seconds),
        cmocka_unit_test(test_totals_and_prose_are_skipped_and_counted),
        cmocka_unit_test(test_pipes_in_names_do_not_separate),
        cmocka_unit_test(test_loops_survive_an_editor_and_a_code_page),
        cmocka_unit_test(test_saved_files_read_alike),
        cmocka_unit_test(test_a_stack_is_not_a_header),
        cmocka_unit_test(test_doubtful_tables_are_refused_with_their_line),
        cmocka_unit_test(test_too_many_builds_or_columns_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
