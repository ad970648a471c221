#include "support/template_trial.h"
#include "template/evaluation.h"
#include "template/files.h"

static const char *const samples[] = {
    "avbp-loops.txt",
    "bigdft-loops.txt",
    "cloverleaf-compilers.txt",
    "cloverleaf-cpp-tree.txt",
    "cloverleaf-fortran-tree.txt",
};

static guint
most_rows(const PpTrial *trial)
{
    g_autoptr(GPtrArray) tables = pp_block_collect(trial->document->body, PP_BLOCK_TABLE);
    guint most = 0;

    for (guint i = 0; i < tables->len; i++) {
        most = MAX(most, ((const PpBlock *)tables->pdata[i])->table->rows->len);
    }
    return most;
}

PP_TEST(test_built_in_templates_match_the_schema)
{
    for (guint i = 0; pp_template_builtin_name(i) != NULL; i++) {
        g_autoptr(PpTemplateFiles) files =
            pp_template_files_read(pp_template_builtin_name(i), NULL);

        assert_true(pp_template_files_validate(files, TRUE, NULL));
    }
}

PP_TEST(test_a_copy_of_a_built_in_template_gives_the_same_document)
{
    for (gsize sample = 0; sample < G_N_ELEMENTS(samples); sample++) {
        g_autoptr(PpTrial) trial = pp_trial_new(samples[sample], NULL);

        for (guint i = 0; pp_template_builtin_name(i) != NULL; i++) {
            const char *name = pp_template_builtin_name(i);
            const char *copy =
                pp_trial_write(trial, "mine.xml", pp_template_builtin_text(name, NULL));

            trial->input.medium = (PpMedium)((sample + i) % PP_MEDIUM_COUNT);
            assert_string_equal(pp_trial_run(trial, name), pp_trial_run(trial, copy));
            assert_non_null(trial->document);
        }
    }
}

PP_TEST(test_full_and_the_screen_have_every_row)
{
    g_autoptr(PpTrial) trial = pp_trial_new("cloverleaf-fortran-tree.txt", NULL);
    const PpRun *run = pp_profile_run(trial->profile, 0);

    pp_trial_run(trial, "full");
    assert_int_equal(most_rows(trial), 421 + 1);
    trial->input.medium = PP_MEDIUM_SCREEN;
    assert_lacks(pp_trial_run(trial, "report"), "Page 1");
    assert_int_equal(most_rows(trial), 421 + run->functions->len);
    g_hash_table_insert(trial->input.parameters, (gpointer) "screen-rows", (gpointer) "100");
    assert_contains(pp_trial_run(trial, "report"), "321 other loops");
}

PP_TEST(test_a_lone_figure_suits_its_size)
{
    g_autoptr(PpTrial) trial = pp_trial_new("avbp-loops.txt", NULL);
    const char *captioned = pp_trial_run(trial, "figure");

    assert_contains(captioned, "[coverage]\nSource: MAQAO ONE View");
    assert_lacks(captioned, "SHA");
    assert_near(trial->document->page.width, 510.24, 0.01);
    trial->input.size = "ieee-column";
    assert_string_equal(pp_trial_run(trial, "figure"), "[coverage]");
    assert_near(trial->document->page.width, 251.06, 0);
    assert_near(trial->document->page.height, 620, 0);
    assert_int_equal(trial->document->page.scale, PP_SCALE_PAPER);
    trial->input.title = "Mine";
    assert_string_equal(pp_trial_run(trial, "figure"), "Mine\n[coverage]");
    trial->input.size = "slide";
    pp_trial_run(trial, "figure");
    assert_int_equal(trial->document->page.flow, PP_FLOW_FIT);
    g_hash_table_insert(trial->input.parameters, (gpointer) "kind", (gpointer) "heatmap");
    assert_true(g_str_has_prefix(pp_trial_run(trial, "figure"), "the heatmap figure needs"));
}

static char *
read_reference(void)
{
    g_autofree char *path = pp_test_project_path("docs/templates.md");
    char *text = NULL;

    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void
assert_names(const char *text, const char *before, const char *name, const char *after)
{
    g_autofree char *wanted = g_strconcat(before, name, after, NULL);

    assert_contains(text, wanted);
}

static void
assert_lists_attributes(const char *reference, const char *schema, const PpAttribute *attribute)
{
    for (; attribute->name != NULL; attribute++) {
        assert_names(reference, "`", attribute->name, "`");
        assert_names(schema, "<attribute name=\"", attribute->name, "\"");
        for (guint i = 0; attribute->choices != NULL && attribute->choices[i] != NULL; i++) {
            assert_names(reference, "`", attribute->choices[i], "`");
            assert_names(schema, "<value>", attribute->choices[i], "<");
        }
    }
}

static void
assert_lists_variables(const char *reference, const PpVariable *variable)
{
    for (; variable != NULL && variable->name != NULL; variable++) {
        assert_names(reference, "`$", variable->name,
                     variable->flags & PP_VARIABLE_ADDS ? "` Σ" : "`");
    }
}

PP_TEST(test_the_reference_and_the_schema_are_complete)
{
    g_autofree char *reference = read_reference();
    g_autofree const char **kinds = pp_figure_kinds();
    const char *schema = pp_template_builtin_text("schema", NULL);

    assert_lists_attributes(reference, schema, pp_selection_attributes);
    for (const PpElement *element = pp_elements; element->name != NULL; element++) {
        assert_names(reference, "`<", element->name, ">`");
        assert_names(schema, "<element name=\"", element->name, "\"");
        assert_lists_attributes(reference, schema, element->attributes);
    }
    for (guint i = 0; kinds[i] != NULL; i++) {
        assert_names(reference, "`", kinds[i], "`");
        assert_names(schema, "<value>", kinds[i], "<");
    }
    assert_lists_variables(reference, pp_position_variables);
    for (guint list = 0; list < PP_VARIABLE_LISTS; list++) {
        assert_lists_variables(reference, pp_global_source.variables[list]);
        for (const PpRowSource *const *source = pp_row_sources; *source != NULL; source++) {
            assert_names(reference, "`", (*source)->name, "`");
            assert_names(schema, "<value>", (*source)->name, "<");
            assert_lists_variables(reference, (*source)->variables[list]);
        }
    }
    for (const PpTemplateFunction *function = pp_template_functions; function->name; function++) {
        assert_names(reference, "`", function->name, "(");
    }
}

PP_TEST(test_every_variable_can_be_shown_and_grouped_for_every_sample)
{
    for (gsize sample = 0; sample < G_N_ELEMENTS(samples); sample++) {
        g_autoptr(PpTrial) trial = pp_trial_new(samples[sample], NULL);
        g_autoptr(GString) body = g_string_new(NULL);

        for (const PpRowSource *const *source = pp_row_sources; *source != NULL; source++) {
            g_autoptr(GString) columns = g_string_new("<column value='$position'/>");

            for (guint list = 0; list < PP_VARIABLE_LISTS; list++) {
                for (const PpVariable *at = (*source)->variables[list]; at && at->name; at++) {
                    g_string_append_printf(columns, "<column value='$%s'/>", at->name);
                }
            }
            g_string_append_printf(body,
                                   "<table of='%s'>%s</table>"
                                   "<table of='%s' group='$position mod 2'>%s</table>",
                                   (*source)->name, columns->str, (*source)->name, columns->str);
        }
        assert_contains(pp_trial_run_body(trial, body->str), samples[sample]);
        assert_non_null(trial->document);
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_built_in_templates_match_the_schema),
        cmocka_unit_test(test_a_copy_of_a_built_in_template_gives_the_same_document),
        cmocka_unit_test(test_full_and_the_screen_have_every_row),
        cmocka_unit_test(test_a_lone_figure_suits_its_size),
        cmocka_unit_test(test_the_reference_and_the_schema_are_complete),
        cmocka_unit_test(test_every_variable_can_be_shown_and_grouped_for_every_sample),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
