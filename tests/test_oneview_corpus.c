/* Real ONE View experiments, against the answers that come with them. */
#include <json.h>

#include "analyse/nest.h"
#include "base/number.h"
#include "read/oneview/page.h"
#include "read/oneview/parts.h"
#include "support/reading.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

static json_object *
item_of(json_object *object, const char *key, size_t index)
{
    json_object *list = json_object_object_get(object, key);

    return list != NULL ? json_object_array_get_idx(list, index) : NULL;
}

static const char *
text_of(json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

static double
number_of(json_object *object, const char *key)
{
    json_object *number = json_object_object_get(object, key);

    return number != NULL ? json_object_get_double(number) : NAN;
}

static const char *
module_of_loop(const PpRun *run, guint loop)
{
    return pp_run_function(run, pp_run_loop(run, loop)->function)->module;
}

static guint
find_loop(const PpRun *run, const char *module, int id)
{
    for (guint i = 0; i < run->loops->len; i++) {
        if (pp_run_loop(run, i)->id == id && g_str_equal(module_of_loop(run, i), module)) {
            return i;
        }
    }
    return PP_NONE;
}

static void
check_runs(const PpProfile *profile, json_object *expected)
{
    g_autofree char *profiler = g_strconcat("MAQAO ", text_of(expected, "version"), NULL);

    assert_int_equal(profile->runs->len,
                     json_object_array_length(json_object_object_get(expected, "runs")));
    for (guint i = 0; i < profile->runs->len; i++) {
        const PpRun *run = pp_profile_run(profile, i);
        json_object *item = item_of(expected, "runs", i);
        double time = 0;

        assert_string_equal(run->label,
                            text_of(item, "label") != NULL ? text_of(item, "label") : "run_0");
        assert_near(run->wall_time, number_of(item, "total_time_s"), 0);
        assert_string_equal(run->facts[PP_FACT_PROFILER] != NULL ? run->facts[PP_FACT_PROFILER]
                                                                 : "MAQAO ",
                            profiler);
        for (guint function = 0; function < run->functions->len; function++) {
            time += function_value(run, function, PP_METRIC_INCLUSIVE_TIME);
        }
        if (item_of(expected, "present_count", i) != NULL) {
            assert_int_equal(run->functions->len,
                             json_object_get_int(item_of(expected, "present_count", i)));
            assert_near(time, json_object_get_double(item_of(expected, "time_sum_s", i)), 1e-6);
        }
    }
}

static void
check_top_rows(const PpRun *run, json_object *expected)
{
    json_object *item;

    for (size_t i = 0; (item = item_of(expected, "top_functions", i)) != NULL; i++) {
        guint found = 0;

        for (guint row = 0; row < run->functions->len; row++) {
            found +=
                g_str_equal(pp_run_function(run, row)->name, text_of(item, "name")) &&
                g_str_equal(pp_run_function(run, row)->module, text_of(item, "module")) &&
                function_value(run, row, PP_METRIC_INCLUSIVE_PCT) ==
                    number_of(item, "coverage_pct") &&
                function_value(run, row, PP_METRIC_INCLUSIVE_TIME) == number_of(item, "time_s");
        }
        assert_int_not_equal(found, 0);
    }
    for (size_t i = 0; (item = item_of(expected, "top_loops", i)) != NULL; i++) {
        guint loop = find_loop(run, text_of(item, "module"), (int)number_of(item, "id"));

        assert_int_not_equal(loop, PP_NONE);
        assert_near(loop_value(run, loop, PP_METRIC_EXCLUSIVE_PCT),
                    number_of(item, "exclusive_pct"), 0);
        if (text_of(item, "function") != NULL) {
            assert_string_equal(pp_run_function(run, pp_run_loop(run, loop)->function)->name,
                                text_of(item, "function"));
        }
    }
}

/* The counts are of the page's rows, which are those of all runs together. */
static void
check_rows(const PpProfile *profile, json_object *expected)
{
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) loops = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_object *parents = json_object_object_get(expected, "loop_parents");

    for (guint index = 0; index < profile->runs->len; index++) {
        const PpRun *run = pp_profile_run(profile, index);

        for (guint i = 0; i < run->functions->len; i++) {
            g_hash_table_add(functions, GUINT_TO_POINTER(pp_run_function(run, i)->input_row));
        }
        for (guint i = 0; i < run->loops->len; i++) {
            const PpLoop *loop = pp_run_loop(run, i);
            char *key = g_strdup_printf("%s:%d", module_of_loop(run, i), loop->id);
            json_object *parent = NULL;

            assert_int_equal(json_object_object_get_ex(parents, key, &parent),
                             loop->parent_is_stated);
            assert_int_equal(loop->parent != PP_NONE ? pp_run_loop(run, loop->parent)->id : -1,
                             parent != NULL ? json_object_get_int(parent) : -1);
            g_hash_table_add(loops, key);
        }
    }
    assert_near(g_hash_table_size(functions),
                pp_or(number_of(expected, "function_count"), number_of(expected, "row_count")), 0);
    assert_near(g_hash_table_size(loops), pp_or(number_of(expected, "loop_count"), 0), 0);
}

static GPtrArray *
list_experiments(void)
{
    g_autofree char *corpus = pp_test_shared_path("corpus/oneview");
    GPtrArray *folders = pp_folder_list(corpus, NULL);

    for (int run = 1; run <= 2; run++) {
        g_ptr_array_add(folders, g_strdup_printf("%s/cp2k-compare-2026/xp_compare/detailed/run_%d",
                                                 corpus, run));
    }
    for (guint i = folders->len; i-- > 0;) {
        if (!g_file_test(folders->pdata[i], G_FILE_TEST_IS_DIR)) {
            g_ptr_array_remove_index(folders, i);
        }
    }
    assert_true(folders->len >= 26);
    return folders;
}

PP_TEST(test_every_experiment_matches_its_answers)
{
    g_autoptr(GPtrArray) folders = list_experiments();

    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *path = g_build_filename(folders->pdata[i], "expected.json", NULL);
        g_autoptr(json_object) expected = json_object_from_file(path);
        g_autoptr(PpProfile) profile =
            profile_of_file(folders->pdata[i], PP_READ_KEEP_PATHS | PP_READ_NO_HASH);

        print_message("%s\n", pp_profile_input(profile, 0)->name);
        check_runs(profile, expected);
        check_top_rows(pp_profile_run(profile, 0), expected);
        check_rows(profile, expected);
        assert_int_equal(pp_profile_input(profile, 0)->skipped_lines, 0);
    }
}

/* The main table of a page as a browser copies it, without the empty cells that end a row. */
static char *
flatten(const char *path, guint *row_count)
{
    g_autoptr(PpSource) source = pp_source_read(path, NULL, NULL);
    g_autoptr(PpPage) page = pp_page_parse(source, NULL);
    GString *text = g_string_new(NULL);

    for (guint t = 0; t < page->tables->len; t++) {
        const PpPageTable *table = page->tables->pdata[t];
        const char *corner = table->rows->len > 0 ? pp_page_text(pp_page_row(table, 0), 0) : "";

        if (!pp_header_equal(corner, "name") && !pp_header_equal(corner, "loop id")) {
            continue;
        }
        *row_count = table->rows->len - 1;
        for (guint i = 0; i < table->rows->len; i++) {
            PpCells row = pp_page_row(table, i)->cells;
            guint width = pp_header_equal(corner, "name") ? pp_cells_width(row) : row.count;

            for (guint column = 0; column < width; column++) {
                g_string_append_printf(text, "%s%c", row.cells[column].text,
                                       column + 1 < width ? '\t' : '\n');
            }
        }
    }
    return g_string_free(text, FALSE);
}

/* A pasted index links a loop to the nearest one around it that is listed. */
static int
stated_parent_id(const PpRun *stated, guint loop, const PpRun *pasted)
{
    const char *module = module_of_loop(stated, loop);

    do {
        loop = pp_run_loop(stated, loop)->parent;
    } while (loop != PP_NONE &&
             find_loop(pasted, module, pp_run_loop(stated, loop)->id) == PP_NONE);
    return loop != PP_NONE ? pp_run_loop(stated, loop)->id : -1;
}

static guint
check_certain_links(const PpRun *pasted, const PpRun *stated)
{
    PpBreakdown *breakdown = pp_breakdown_new(pasted, &(PpGrouping){ 0 });
    const PpNest *nest = pp_breakdown_nest(breakdown);
    guint certain = nest->link_counts[PP_LINK_CERTAIN];

    for (guint i = 0; i < pasted->loops->len; i++) {
        guint parent = nest->nodes[i].parent;
        guint twin = find_loop(stated, module_of_loop(pasted, i), pp_run_loop(pasted, i)->id);

        assert_int_not_equal(twin, PP_NONE);
        assert_near(loop_value(pasted, i, PP_METRIC_EXCLUSIVE_PCT),
                    loop_value(stated, twin, PP_METRIC_EXCLUSIVE_PCT), 0.011);
        if (nest->nodes[i].link == PP_LINK_CERTAIN) {
            assert_int_equal(parent != PP_NONE ? pp_run_loop(pasted, parent)->id : -1,
                             stated_parent_id(stated, twin, pasted));
        }
    }
    pp_breakdown_free(breakdown);
    return certain;
}

static guint
check_pasted_page(const PpPart *part, const char *folder, const PpProfile *stated)
{
    g_autofree char *path = g_build_filename(folder, "expected.json", NULL);
    g_autoptr(json_object) expected = json_object_from_file(path);
    guint rows = 0;
    guint certain = 0;
    g_autofree char *text = flatten(part->path, &rows);

    if (part->kind == PP_PART_LOOPS_PAGE) {
        assert_near(rows, pp_or(number_of(expected, "loops_index_count"), 0), 0);
    }
    g_autoptr(PpProfile) pasted = rows > 0 ? profile_of_text(text) : pp_profile_new();

    for (guint run = 0; run < pasted->runs->len; run++) {
        certain += check_certain_links(pp_profile_run(pasted, run), pp_profile_run(stated, run));
        if (part->kind == PP_PART_FUNCTIONS_PAGE) {
            assert_int_equal(pp_profile_run(pasted, run)->functions->len,
                             pp_profile_run(stated, run)->functions->len);
        }
    }
    return certain;
}

PP_TEST(test_no_certain_link_in_a_pasted_page_is_wrong)
{
    g_autoptr(GPtrArray) folders = list_experiments();
    guint certain = 0;

    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GArray) parts = pp_parts_find(folders->pdata[i], NULL);
        g_autoptr(PpProfile) stated = profile_of_file(folders->pdata[i], PP_READ_NO_HASH);

        print_message("%s\n", pp_profile_input(stated, 0)->name);
        for (guint part = 0;
             part < parts->len && g_array_index(parts, PpPart, part).kind <= PP_PART_LOOPS_PAGE;
             part++) {
            certain +=
                check_pasted_page(&g_array_index(parts, PpPart, part), folders->pdata[i], stated);
        }
    }
    print_message("%u certain links\n", certain);
    assert_true(certain > 1000);
}

PP_TEST(test_csv_files_agree_with_the_pages)
{
    g_autoptr(GPtrArray) folders = list_experiments();

    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *shared = g_build_filename(folders->pdata[i], "shared", NULL);
        g_autofree char *path = g_build_filename(folders->pdata[i], "expected.json", NULL);
        g_autoptr(json_object) expected = json_object_from_file(path);

        if (!g_file_test(shared, G_FILE_TEST_IS_DIR) ||
            g_str_equal(text_of(expected, "kind"), "stability")) {
            continue;
        }
        g_autoptr(PpProfile) profile = profile_of_file(shared, PP_READ_NO_HASH);
        const PpRun *run = pp_profile_run(profile, 0);
        json_object *top = item_of(expected, "top_functions", 0);

        print_message("%s\n", (const char *)folders->pdata[i]);
        assert_int_equal(profile->runs->len,
                         json_object_array_length(json_object_object_get(expected, "runs")));
        assert_string_equal(pp_run_function(run, 0)->name, text_of(top, "name"));
        assert_near(function_value(run, 0, PP_METRIC_INCLUSIVE_PCT), number_of(top, "coverage_pct"),
                    0.0051);
        assert_near(function_value(run, 0, PP_METRIC_INCLUSIVE_TIME), number_of(top, "time_s"),
                    0.011);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_experiment_matches_its_answers),
        cmocka_unit_test(test_no_certain_link_in_a_pasted_page_is_wrong),
        cmocka_unit_test(test_csv_files_agree_with_the_pages),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
