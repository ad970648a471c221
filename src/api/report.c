#include "api/report.h"

#include "analyse/disguise.h"
#include "analyse/labels.h"
#include "api/errors.h"
#include "api/profiles.h"
#include "profile/view.h"

static gboolean
apply_labels(PpProfile *profile, const GPtrArray *labels, GError **error)
{
    if (labels->len > profile->runs->len) {
        return pp_fail(error, PP_ERROR_USAGE, "%s for %s; give --label at most once per run",
                       pp_count(labels->len, "label").text,
                       pp_count(profile->runs->len, "run").text);
    }
    for (guint i = 0; i < labels->len; i++) {
        guint first;

        g_ptr_array_find_with_equal_func((GPtrArray *)labels, labels->pdata[i], g_str_equal,
                                         &first);
        if (first < i) {
            return pp_fail(error, PP_ERROR_USAGE, "two runs are labelled \"%s\"; make them differ",
                           (const char *)labels->pdata[i]);
        }
        pp_profile_run(profile, i)->label = pp_profile_intern(profile, labels->pdata[i]);
        pp_profile_run(profile, i)->label_is_stated = TRUE;
    }
    pp_label_runs(profile);
    return TRUE;
}

gboolean
pp_apply_rename(PpProfile *profile, const char *pair, GError **error)
{
    /* The old name may be that of an operator, such as operator==. */
    const char *equals = strrchr(pair, '=');
    g_autofree char *old_name = g_strndup(pair, (gsize)(equals - pair));

    return pp_disguise_rename(profile, old_name, equals + 1, error);
}

static gboolean
apply_renames(PpProfile *profile, const GPtrArray *renames, GError **error)
{
    for (guint i = 0; i < renames->len; i++) {
        if (!pp_apply_rename(profile, renames->pdata[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

/* The user's own labels stay, and --baseline and --only still go by the original names. */
static GHashTable *
anonymize(PpProfile *profile, const PpOptions *options, PpAnalysisOptions *choices)
{
    const PpRun *baseline = NULL;

    for (guint i = 0; i < profile->runs->len; i++) {
        if (g_strcmp0(pp_profile_run(profile, i)->label, options->baseline) == 0) {
            baseline = pp_profile_run(profile, i);
        }
    }
    GHashTable *originals = pp_disguise_all(profile);

    apply_labels(profile, options->labels, NULL);
    choices->baseline = baseline != NULL ? baseline->label : choices->baseline;
    return originals;
}

static PpAnalysis *
analyse(PpProfile *profile, const PpOptions *options, GError **error)
{
    PpAnalysisOptions choices = {
        .grouping = { .only = options->only, .ungrouped = options->is_ungrouped },
        .baseline = options->baseline,
        .max_slowdown_pct = options->max_slowdown_pct,
    };

    if (profile->runs->len == 0) {
        pp_fail(error, PP_ERROR_USAGE, "the profile is empty; read an input or add a run first");
        return NULL;
    }
    if (!pp_profile_finish_own_runs(profile, options, error) ||
        !apply_labels(profile, options->labels, error) ||
        !apply_renames(profile, options->renames, error)) {
        return NULL;
    }
    g_autoptr(GHashTable) originals =
        options->is_anonymous ? anonymize(profile, options, &choices) : NULL;

    choices.grouping.originals = originals;
    return pp_analysis_new(profile, &choices, error);
}

static gboolean
prepare(PpReport *report, GError **error)
{
    PpOptions *options = report->options;
    const char *template_name = options->template_name != NULL ? options->template_name : "report";

    if (options->figure != NULL) {
        g_hash_table_insert(options->parameters, g_strdup("kind"), g_strdup(options->figure));
        template_name = "figure";
    }
    if (options->source_root != NULL && !g_file_test(options->source_root, G_FILE_TEST_IS_DIR)) {
        return pp_fail_at(error, PP_ERROR_USAGE, (PpPlace){ .file = options->source_root },
                          "is not a folder; give --source-root the folder of the source files");
    }
    report->theme = pp_theme_load(options->theme != NULL ? options->theme : "light", error);
    report->template = report->theme != NULL ? pp_template_load(template_name, error) : NULL;
    report->analysis = report->template != NULL ? analyse(report->profile, options, error) : NULL;
    if (report->analysis == NULL) {
        return FALSE;
    }
    report->typesetter = pp_typesetter_new(report->theme);
    report->headline = pp_rich_plain(pp_analysis_finding(report->analysis, 0)->title);
    return TRUE;
}

PpReport *
pp_report_new(PpProfile *profile, const PpOptions *options, PpError **error)
{
    g_return_val_if_fail(profile != NULL, NULL);

    g_autoptr(PpReport) report = g_new0(PpReport, 1);
    GError *cause = NULL;

    report->options = pp_options_copy(options);
    report->profile = pp_profile_view_new(profile);
    if (report->options->is_anonymous || report->options->renames->len > 0 ||
        pp_profile_has_own_run(profile)) {
        pp_profile_view_copy_rows(report->profile);
    }
    prepare(report, &cause);
    return pp_hand_over(cause, error) ? g_steal_pointer(&report) : NULL;
}

void
pp_report_free(PpReport *report)
{
    if (report == NULL) {
        return;
    }
    g_clear_pointer(&report->pages, g_ptr_array_unref);
    pp_document_free(report->paged_document);
    pp_analysis_free(report->analysis);
    pp_profile_view_free(report->profile);
    pp_typesetter_free(report->typesetter);
    pp_theme_free(report->theme);
    pp_template_free(report->template);
    pp_options_free(report->options);
    g_free(report->headline);
    g_free(report->warning);
    g_free(report);
}

const char *
pp_report_headline(const PpReport *report)
{
    return report->headline;
}

bool
pp_report_has_slowdown(const PpReport *report)
{
    return report->analysis->has_slowdown;
}

const char *
pp_report_warning(PpReport *report)
{
    gunichar missing = pp_typesetter_missing_character(report->typesetter);

    if (missing != 0 && report->warning == NULL) {
        report->warning = g_strdup_printf("no installed font has the character U+%04X, so it is "
                                          "drawn as a box; install a font for its script",
                                          missing);
    }
    return report->warning;
}

const char *
pp_report_date(const PpReport *report)
{
    const PpAnalysis *analysis = report->analysis;
    const char *date = pp_profile_run(analysis->profile, analysis->main_run)->facts[PP_FACT_DATE];

    return date != NULL ? date : report->options->date;
}

PpDocument *
pp_report_document(const PpReport *report, PpMedium medium, GError **error)
{
    const PpOptions *options = report->options;
    PpTemplateInput input = {
        .analysis = report->analysis,
        .medium = medium,
        .parameters = options->parameters,
        .title = options->title,
        .size = options->size,
        /* Source lines would give away all that is hidden. */
        .source_root = options->is_anonymous ? NULL : options->source_root,
        .date = options->date,
        .logo = report->theme->logo,
    };

    return pp_template_evaluate(report->template, &input, error);
}
