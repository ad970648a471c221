#include "support/template_trial.h"

#include <ftw.h>
#include <stdio.h>

#include "read/read.h"

PpTrial *
pp_trial_new(const char *sample, const char *only)
{
    PpTrial *trial = g_new0(PpTrial, 1);
    g_autofree char *relative = g_strconcat("examples/profiles/", sample, NULL);
    g_autofree char *path = pp_test_project_path(relative);
    g_autoptr(GRegex) regex = only != NULL ? g_regex_new(only, 0, 0, NULL) : NULL;
    PpAnalysisOptions options = { .grouping.only = regex, .max_slowdown_pct = NAN };

    trial->folder = g_dir_make_tmp("perfplate-XXXXXX", NULL);
    trial->arena = pp_arena_new();
    trial->profile = pp_profile_new();
    assert_true(pp_read_path(trial->profile, path, 0, NULL));
    trial->analysis = pp_analysis_new(trial->profile, &options, NULL);
    assert_non_null(trial->analysis);
    trial->input = (PpTemplateInput){
        .analysis = trial->analysis,
        .parameters = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return trial;
}

static int
remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
             G_GNUC_UNUSED struct FTW *walk)
{
    return remove(path);
}

void
pp_trial_free(PpTrial *trial)
{
    nftw(trial->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    g_free(trial->folder);
    g_hash_table_unref(trial->input.parameters);
    pp_document_free(trial->document);
    pp_analysis_free(trial->analysis);
    pp_profile_free(trial->profile);
    pp_arena_free(trial->arena);
    g_free(trial);
}

const char *
pp_trial_write(PpTrial *trial, const char *name, const char *text)
{
    const char *path = pp_arena_printf(trial->arena, "%s/%s", trial->folder, name);
    g_autofree char *folder = g_path_get_dirname(path);

    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static void
dump_table(const PpTable *table, GString *out)
{
    guint width = table->columns->len;

    for (guint i = 0; table->has_header && i < width; i++) {
        g_string_append_printf(out, "%s%c", pp_table_column(table, i)->label,
                               i + 1 < width ? '|' : '\n');
    }
    for (guint row = 0; row < table->rows->len; row++) {
        for (guint i = 0; i < width; i++) {
            const char *text = pp_table_cell(table, row, i)->text;

            g_string_append_printf(out, "%s%c", text != NULL ? text : "",
                                   i + 1 < width ? '|' : '\n');
        }
    }
    if (table->left_out > 0) {
        g_string_append_printf(out, "[%" G_GSIZE_FORMAT " left out]\n", table->left_out);
    }
}

static void
dump(const PpBlock *block, GString *out)
{
    if (block->table != NULL) {
        dump_table(block->table, out);
    } else if (block->drawing != NULL) {
        g_string_append_printf(out, "[%s]\n", block->drawing->name);
    } else if (block->kind == PP_BLOCK_PAGE_BREAK) {
        g_string_append(out, "[page]\n");
    } else if (*block->text != '\0') {
        g_string_append_printf(out, "%s\n", block->text);
    }
    for (guint i = 0; i < block->children->len; i++) {
        dump(pp_block_child(block, i), out);
    }
}

const char *
pp_trial_run(PpTrial *trial, const char *name_or_path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PpTemplate) template = pp_template_load(name_or_path, &error);
    g_autoptr(GString) out = g_string_new(NULL);

    pp_document_free(trial->document);
    trial->document =
        template != NULL ? pp_template_evaluate(template, &trial->input, &error) : NULL;
    if (trial->document == NULL) {
        g_string_assign(out, error->message);
        g_string_replace(out, pp_arena_printf(trial->arena, "%s/", trial->folder), "", 0);
    } else {
        dump(trial->document->header, out);
        dump(trial->document->body, out);
        dump(trial->document->footer, out);
    }
    return g_strchomp(pp_arena_keep(trial->arena, pp_rich_plain(out->str)));
}

const char *
pp_trial_run_body(PpTrial *trial, const char *body)
{
    const char *xml = pp_arena_printf(trial->arena, "<report>%s</report>", body);

    return pp_trial_run(trial, pp_trial_write(trial, "t.xml", xml));
}
