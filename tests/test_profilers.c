/* perf, folded stacks, gprof and Intel Advisor. */
#include <json.h>
#include <string.h>

#include "analyse/nest.h"
#include "read/read.h"
#include "support/testing.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

#define PERF_HEAD "# Samples: 2K of event 'cycles'\n# Event count (approx.): 1000\n"
#define GPROF_HEAD "Flat profile:\n time seconds seconds calls s/call s/call name\n"
#define ADVISOR_HEAD "ID,Function Call Sites and Loops,Self Time,Module\n"

static PpProfile *
read_fixture(const char *name)
{
    g_autofree char *folder = pp_test_project_path("tests/fixtures/profilers");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    PpProfile *profile = pp_profile_new();

    assert_true(pp_read_path(profile, path, 0, NULL));
    return profile;
}

static PpProfile *
read_text(const char *text)
{
    PpProfile *profile = pp_profile_new();
    g_autoptr(GError) error = NULL;

    if (!pp_read_memory(profile, "in", text, strlen(text), 0, &error)) {
        fail_msg("%s", error->message);
    }
    return profile;
}

static void
assert_refused(const char *text, const char *message)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    g_autoptr(GError) error = NULL;

    assert_false(pp_read_memory(profile, "in", text, strlen(text), 0, &error));
    assert_contains(error->message, message);
}

static double
value_of(const PpProfile *profile, const char *name, PpMetric metric)
{
    const PpRun *run = pp_profile_run(profile, profile->runs->len - 1);

    for (guint i = 0; i < run->functions->len; i++) {
        if (g_str_equal(pp_run_function(run, i)->name, name)) {
            return pp_sheet_number(&run->function_values, metric, i);
        }
    }
    fail_msg("no function %s", name);
    return NAN;
}

static void
assert_noted(const PpProfile *profile, const char *part)
{
    const GPtrArray *notes = pp_profile_input(profile, 0)->notes;
    g_autoptr(GString) all = g_string_new(NULL);

    for (guint i = 0; i < notes->len; i++) {
        g_string_append(all, notes->pdata[i]);
    }
    assert_contains(all->str, part);
}

PP_TEST(test_perf_clock_becomes_seconds_and_rows_add_up_by_name)
{
    g_autoptr(PpProfile) profile = read_fixture("perf-flat.txt");
    const PpRun *run = pp_profile_run(profile, 0);

    assert_null(run->unit);
    assert_near(run->profiled_time, 2, 0);
    assert_true(isnan(run->wall_time));
    assert_near(value_of(profile, "sea::Grid<double, 3>::step", PP_METRIC_INCLUSIVE_PCT), 60, 0);
    assert_near(value_of(profile, "sea::damp(double*, int)", PP_METRIC_INCLUSIVE_PCT), 20, 0);
    assert_string_equal(run->facts[PP_FACT_DATE], "2025-03-04 09:30:00");
    assert_string_equal(run->facts[PP_FACT_MACHINE], "Example Core 9");
    assert_string_equal(run->facts[PP_FACT_APPLICATION], "wave");
    assert_int_equal(pp_profile_input(profile, 0)->skipped_lines, 0);
}

PP_TEST(test_perf_names_no_wrapper_as_the_program)
{
    g_autoptr(PpProfile) wrapped =
        read_text(PERF_HEAD "# Overhead  Command  Shared Object  Symbol\n"
                            "    97.00%  solver   libsolve.so    [.] step\n"
                            "     3.00%  bash     bash           [.] expand\n");
    g_autoptr(PpProfile) threaded =
        read_text(PERF_HEAD "# Overhead  Command  Shared Object  Symbol\n"
                            "    96.00%  worker   solver         [.] step\n"
                            "     3.00%  bash     bash           [.] expand\n"
                            "     1.00%  solver   solver         [.] main\n");

    assert_null(pp_profile_run(wrapped, 0)->facts[PP_FACT_APPLICATION]);
    assert_string_equal(pp_profile_run(threaded, 0)->facts[PP_FACT_APPLICATION], "solver");
}

PP_TEST(test_perf_takes_the_busier_cores_and_keeps_cycles)
{
    g_autoptr(PpProfile) profile = read_fixture("perf-children.txt");

    assert_string_equal(pp_profile_run(profile, 0)->unit, "cycles");
    assert_near(pp_profile_run(profile, 0)->profiled_time, 8e9, 0);
    assert_near(value_of(profile, "main", PP_METRIC_INCLUSIVE_PCT), 5, 0);
    assert_near(value_of(profile, "main", PP_METRIC_WITH_CALLEES_PCT), 100, 0);
    assert_true(isnan(value_of(profile, "split", PP_METRIC_WITH_CALLEES_PCT)));
    assert_noted(profile, "1 other section (cpu_atom/cycles/u) is left out");
    assert_noted(profile, "user code only");
    assert_int_equal(pp_profile_input(profile, 0)->skipped_lines, 0);
}

PP_TEST(test_perf_layouts_agree)
{
    static const char *const layouts[] = {
        PERF_HEAD "# Overhead;Command;Shared Object;Symbol\n 70.50% ;a ;app ;[.] f x\n",
        PERF_HEAD "# Overhead  Symbol  Shared Object\r\n    70,50%  [.] f x  app\r\n",
        "# Samples: 2K of events 'anon group { cycles, faults }'\n# Children  Self  Shared Object  "
        "Symbol\n"
        "   100.00% 100.00%    70.50%   1.00%  app  [.] f x\n",
        "    70.50%  my app  app  [.] f x\n",
        "    90.00%  70.50%  a  app  [.] f x\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autoptr(PpProfile) profile = read_text(layouts[i]);

        assert_near(value_of(profile, "f x", PP_METRIC_INCLUSIVE_PCT), 70.5, 0);
        assert_string_equal(pp_run_function(pp_profile_run(profile, 0), 0)->module, "app");
        assert_int_equal(isnan(pp_profile_run(profile, 0)->profiled_time) != 0, i >= 2);
    }
}

PP_TEST(test_perf_tables_without_time_per_function_are_refused)
{
    assert_refused(PERF_HEAD "# Overhead  Shared Object\n    90.00%  app\n",
                   "in:3: perf's table has no Symbol");
    assert_refused(PERF_HEAD "# Overhead  Command / Shared Object / Symbol\n",
                   "in:3: perf's table has no Symbol");
    assert_refused(PERF_HEAD "# Overhead  Symbol\n    90.00%  0x12 B [.] f\n",
                   "in:4: the row does not fit");
    assert_refused(PERF_HEAD "# Overhead  Symbol\n    90.00%  [.] f\n    90.00%  [.] g\n",
                   "add up to 180.00%");
    assert_refused(PERF_HEAD, "lists no samples");
}

PP_TEST(test_recursive_frame_counts_once)
{
    g_autoptr(PpProfile) profile = read_fixture("stacks.folded");

    assert_non_null(pp_profile_run(profile, 0)->unit);
    assert_near(pp_profile_run(profile, 0)->profiled_time, 100, 0);
    assert_near(value_of(profile, "split", PP_METRIC_WITH_CALLEES_PCT), 30, 0);
    assert_near(value_of(profile, "sea::merge(int, int)", PP_METRIC_INCLUSIVE_TIME), 55, 0);
    assert_near(value_of(profile, "sys_write", PP_METRIC_INCLUSIVE_TIME), 15, 0);
    assert_near(value_of(profile, "main", PP_METRIC_INCLUSIVE_TIME), 0, 0);
}

PP_TEST(test_two_weights_on_every_line_are_two_runs)
{
    g_autoptr(PpProfile) two = read_text("a;b 1 2\na;c 3 4\n");
    g_autoptr(PpProfile) one = read_text("# note\na;worker 1 2\na;c 1,5\nno weight\n");

    assert_string_equal(pp_profile_run(two, 1)->label, "after");
    assert_near(value_of(two, "c", PP_METRIC_INCLUSIVE_TIME), 4, 0);
    assert_near(value_of(one, "worker 1", PP_METRIC_INCLUSIVE_TIME), 2, 0);
    assert_near(value_of(one, "c", PP_METRIC_INCLUSIVE_TIME), 1.5, 0);
    assert_int_equal(pp_profile_input(one, 0)->skipped_lines, 1);
    assert_refused("a;b 1\na;c 1,234\n", "in:2: \"1,234\" is not a plain count");
    assert_refused("a;b 1\na;c -4\n", "in:2:");
    assert_refused("a;b 0\n", "add up to 0");
}

PP_TEST(test_a_symbol_that_would_demangle_to_gigabytes_stays_mangled)
{
    g_autoptr(GString) symbol = g_string_new("_Z1f1AIiiE");

    for (const char *digit = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"; *digit != '\0'; digit++) {
        g_string_append_printf(symbol, "S_IS%c_S%c_E", *digit, *digit);
    }
    g_autofree char *text = g_strdup_printf("main;%s 1\n", symbol->str);
    g_autoptr(PpProfile) profile = read_text(text);

    assert_near(value_of(profile, symbol->str, PP_METRIC_INCLUSIVE_TIME), 1, 0);
}

PP_TEST(test_gprof_stops_before_its_call_graph)
{
    g_autoptr(PpProfile) profile = read_fixture("gprof.txt");

    assert_int_equal(pp_profile_run(profile, 0)->functions->len, 3);
    assert_near(pp_profile_run(profile, 0)->profiled_time, 4, 0);
    assert_near(value_of(profile, "sea::damp(double*, int)", PP_METRIC_CALLS), 1000, 0);
    assert_true(isnan(value_of(profile, "main", PP_METRIC_CALLS)));
    assert_noted(profile, "shared libraries");
}

PP_TEST(test_gprof_in_other_layouts)
{
    g_autoptr(PpProfile) french = read_text("Profil plat :\n temps secondes secondes appels "
                                            "ms/appel ms/appel nom\n100,00 2,50 2,50 f [3]\n");
    g_autoptr(PpProfile) cycles = read_text(
        "Flat profile:\n % cycles cycles calls /call /call name\n (K) (K)\n100.00 2.50 2.50 f\n");
    g_autoptr(PpProfile) cut = read_text(GPROF_HEAD "50.00 2.00 2.00 f\n25.0");

    assert_null(pp_profile_run(french, 0)->unit);
    assert_near(value_of(french, "f", PP_METRIC_INCLUSIVE_TIME), 2.5, 0);
    assert_string_equal(pp_profile_run(cycles, 0)->unit, "cycles");
    assert_near(pp_profile_run(cycles, 0)->profiled_time, 2500, 0);
    assert_true(isnan(pp_profile_run(cut, 0)->profiled_time));
    assert_int_equal(pp_profile_input(cut, 0)->skipped_lines, 1);
    assert_refused(GPROF_HEAD "0.00 0.00 0.00 f\n", "accumulated no time");
    assert_refused("granularity: each sample hit covers 2 byte(s)\n", "gprof -p");
}

PP_TEST(test_advisor_counts_a_loops_parts_once_and_invents_no_nest)
{
    g_autoptr(PpProfile) profile = read_fixture("advisor.csv");
    const PpRun *run = pp_profile_run(profile, 0);
    g_autoptr(PpBreakdown) breakdown = pp_breakdown_new(run, &(PpGrouping){ 0 });

    assert_int_equal(run->loops->len, 4);
    assert_near(run->profiled_time, 4, 0);
    assert_string_equal(breakdown->groups[0].name, "flux");
    assert_near(breakdown->groups[0].pct, 75, 1e-9);
    assert_int_equal(pp_run_loop(run, 0)->lines.first_line, 12);
    assert_null(pp_run_loop(run, 1)->lines.file);
    assert_true(isnan(breakdown->loops[3].time));
    assert_int_equal(pp_breakdown_nest(breakdown)->link_counts[PP_LINK_UNPLACED], 4);
    assert_noted(profile, "not the program's run time");
}

PP_TEST(test_advisor_with_functions_and_other_separators)
{
    g_autoptr(PpProfile) profile = read_text("Module;self time;Function Call Sites and "
                                             "Loops\napp;1,5s;f\napp;2,5s;[loop in f at a.c:1]\n");
    g_autoptr(PpBreakdown) breakdown =
        pp_breakdown_new(pp_profile_run(profile, 0), &(PpGrouping){ 0 });

    assert_near(breakdown->groups[0].time, 4, 0);
    assert_near(breakdown->loops_pct, 62.5, 0);
    assert_refused(ADVISOR_HEAD "1,[loop in f],1s\n", "in:2: the row is cut short");
    assert_refused(ADVISOR_HEAD "1,[loop in f],soon,app\n", "in:2: the Self Time");
}

static double
number_in(json_object *object, const char *key)
{
    return json_object_get_double(json_object_object_get(object, key));
}

static const char *
text_in(json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

static int
falling(gconstpointer a, gconstpointer b)
{
    return pp_compare_falling(*(const double *)a, *(const double *)b);
}

/* The answers have names as printed, so a mangled one is checked by its value alone. */
static void
check_top_functions(const PpBreakdown *breakdown, json_object *top, const double *ranked)
{
    for (gsize place = 0; place < json_object_array_length(top); place++) {
        json_object *expected = json_object_array_get_idx(top, place);
        const char *name = text_in(expected, "name");
        const char *module = text_in(expected, "module");
        guint matches = g_str_has_prefix(name, "_Z") ? 1 : 0;

        for (guint i = 0; i < breakdown->run->functions->len; i++) {
            const PpFunction *function = pp_run_function(breakdown->run, i);

            matches += g_str_equal(function->name, name) &&
                       g_str_equal(function->module, module != NULL ? module : "") &&
                       fabs(breakdown->functions[i].pct - number_in(expected, "percent")) <= 0.05;
        }
        assert_int_equal(matches, 1);
        assert_near(ranked[place], number_in(expected, "percent"), 0.05);
    }
}

static void
check_loops(const PpBreakdown *breakdown, json_object *expected)
{
    json_object *top = json_object_object_get(expected, "top_loops");
    guint with_time = 0;

    for (guint i = 0; i < breakdown->run->loops->len; i++) {
        with_time += breakdown->loops[i].time > 0;
    }
    assert_int_equal(breakdown->run->loops->len, number_in(expected, "loops"));
    assert_int_equal(with_time, number_in(expected, "loops_with_self"));
    for (gsize i = 0; top != NULL && i < json_object_array_length(top); i++) {
        json_object *wanted = json_object_array_get_idx(top, i);
        guint index = breakdown->loops_by_heat[i];
        const PpLoop *loop = pp_run_loop(breakdown->run, index);
        g_autofree char *name = g_strdup_printf(
            "[loop in %s at %s:%u]", pp_run_function(breakdown->run, loop->function)->name,
            loop->lines.file, loop->lines.first_line);

        assert_string_equal(name, text_in(wanted, "name"));
        assert_near(breakdown->loops[index].time, number_in(wanted, "self"), 1e-9);
    }
}

static void
check_run(const PpRun *run, json_object *expected)
{
    g_autoptr(PpBreakdown) breakdown = pp_breakdown_new(run, &(PpGrouping){ 0 });
    g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(double));
    const char *unit = text_in(expected, "unit");
    double scale = g_str_equal(unit, "kilocycles")                    ? 1e3
                   : g_str_equal(unit, "events") && run->unit == NULL ? 1e-9
                                                                      : 1;
    double sum = 0;

    for (guint i = 0; i < run->functions->len; i++) {
        if (breakdown->functions[i].pct > 0) {
            sum += breakdown->functions[i].pct;
            g_array_append_val(shares, breakdown->functions[i].pct);
        }
    }
    g_array_sort(shares, falling);
    assert_int_equal(run->functions->len, number_in(expected, "functions"));
    assert_int_equal(shares->len, number_in(expected, "functions_with_self"));
    assert_near(sum,
                text_in(expected, "self_percent_sum") != NULL
                    ? number_in(expected, "self_percent_sum")
                    : 100,
                0.006);
    if (text_in(expected, "total_covers_all_events") != NULL) {
        assert_true(isnan(run->profiled_time));
    } else {
        assert_near(run->profiled_time / scale / number_in(expected, "total"), 1, 1e-9);
    }
    check_top_functions(breakdown, json_object_object_get(expected, "top"), (double *)shares->data);
    check_loops(breakdown, expected);
}

PP_TEST(test_corpus_has_its_known_answers)
{
    g_autofree char *answers = pp_test_shared_path("corpus/other/expected.json");
    g_autofree char *folder = g_path_get_dirname(answers);
    g_autoptr(json_object) root = json_object_from_file(answers);
    json_object_iter file;

    json_object_object_foreachC(json_object_object_get(root, "files"), file)
    {
        g_autofree char *path = g_build_filename(folder, file.key, NULL);
        g_autoptr(PpProfile) profile = pp_profile_new();
        json_object *second = json_object_object_get(file.val, "second_column");

        assert_int_equal(pp_read_path(profile, path, 0, NULL), text_in(file.val, "error") == NULL);
        if (text_in(file.val, "error") != NULL) {
            continue;
        }
        assert_int_equal(profile->runs->len, second != NULL ? 2 : 1);
        assert_int_equal(pp_profile_input(profile, 0)->skipped_lines,
                         number_in(file.val, "bad_lines"));
        check_run(pp_profile_run(profile, 0), file.val);
        if (second != NULL) {
            check_run(pp_profile_run(profile, 1), second);
        }
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_perf_clock_becomes_seconds_and_rows_add_up_by_name),
        cmocka_unit_test(test_perf_names_no_wrapper_as_the_program),
        cmocka_unit_test(test_perf_takes_the_busier_cores_and_keeps_cycles),
        cmocka_unit_test(test_perf_layouts_agree),
        cmocka_unit_test(test_perf_tables_without_time_per_function_are_refused),
        cmocka_unit_test(test_recursive_frame_counts_once),
        cmocka_unit_test(test_two_weights_on_every_line_are_two_runs),
        cmocka_unit_test(test_a_symbol_that_would_demangle_to_gigabytes_stays_mangled),
        cmocka_unit_test(test_gprof_stops_before_its_call_graph),
        cmocka_unit_test(test_gprof_in_other_layouts),
        cmocka_unit_test(test_advisor_counts_a_loops_parts_once_and_invents_no_nest),
        cmocka_unit_test(test_advisor_with_functions_and_other_separators),
        cmocka_unit_test(test_corpus_has_its_known_answers),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
