/* What the analysis says in words, and the variables that are always there. */
#include "analyse/wording.h"
#include "template/rows.h"

static PpValue
user_text(const PpData *data, const char *text)
{
    return pp_value_of_text(text != NULL ? pp_arena_keep(data->arena, pp_text_clean(text)) : NULL);
}

enum {
    HEADLINE,
    LEAD,
    TITLE,
    DATE,
    MEDIUM,
    SCALE,
    PAGE,
    PAGES,
    RUNS,
    INPUTS,
    UNIT,
    IS_SCALING,
    HAS_SOURCE_ROOT,
};

static PpValue
get_global(const PpData *data, const PpRow *row, int field)
{
    static const char *const media[PP_MEDIUM_COUNT] = { "pages", "image",    "screen",
                                                        "text",  "terminal", "data" };
    static const char *const scales[PP_SCALE_COUNT] = { "page", "paper", "slide" };
    const PpTemplateInput *input = data->input;
    const PpFinding *first = pp_analysis_finding(data->analysis, 0);
    const char *date = pp_data_breakdown(data, row)->run->facts[PP_FACT_DATE];

    switch (field) {
    case HEADLINE:
        return input->title != NULL ? user_text(data, input->title)
                                    : pp_value_of_text(first->title);
    case LEAD:
        /* Under the user's own title, the claim that the text backs would be lost. */
        return pp_value_of_text(
            input->title != NULL ? pp_arena_printf(data->arena, "%s. %s", first->title, first->text)
                                 : first->text);
    case TITLE:
        return user_text(data, input->title);
    case DATE:
        return user_text(data, date != NULL ? date : input->date);
    case MEDIUM:
        return pp_value_of_text(media[input->medium]);
    case SCALE:
        return pp_value_of_text(scales[data->scale]);
    case PAGE:
        return pp_value_of_text(PP_PAGE_NUMBER);
    case PAGES:
        return pp_value_of_text(PP_PAGE_COUNT);
    case RUNS:
        return pp_value_of_number(data->analysis->run_count);
    case INPUTS:
        return pp_value_of_number(data->analysis->profile->inputs->len);
    case UNIT:
        return pp_value_of_text(pp_unit_symbol(pp_data_breakdown(data, row)->run));
    case IS_SCALING:
        return pp_value_of_truth(data->analysis->comparison != NULL &&
                                 data->analysis->comparison->is_scaling_study);
    default:
        return pp_value_of_truth(input->source_root != NULL);
    }
}

static const PpVariable global_variables[] = {
    { "headline", get_global, HEADLINE, 0 },
    { "lead", get_global, LEAD, 0 },
    { "user-title", get_global, TITLE, 0 },
    { "date", get_global, DATE, 0 },
    { "medium", get_global, MEDIUM, 0 },
    { "scale", get_global, SCALE, 0 },
    { "page", get_global, PAGE, 0 },
    { "pages", get_global, PAGES, 0 },
    { "runs", get_global, RUNS, 0 },
    { "inputs", get_global, INPUTS, 0 },
    { "unit", get_global, UNIT, 0 },
    { "is-scaling-study", get_global, IS_SCALING, 0 },
    { "has-source-root", get_global, HAS_SOURCE_ROOT, 0 },
    { 0 },
};

const PpRowSource pp_global_source = {
    .variables = { global_variables, pp_run_variables, pp_input_variables },
};

static void
list_findings(const PpData *data, GArray *rows)
{
    for (guint i = 0; i < data->analysis->findings->len; i++) {
        const PpFinding *finding = pp_analysis_finding(data->analysis, i);
        PpRow row = pp_row_at(i);

        row.run = finding->run;
        row.group = finding->run != PP_NONE ? finding->group : PP_NONE;
        if (data->focus.group == PP_NONE ||
            (row.group == data->focus.group && row.run == data->focus.run)) {
            g_array_append_val(rows, row);
        }
    }
}

static PpValue
get_finding_text(const PpData *data, const PpRow *row, int offset)
{
    const PpFinding *finding = pp_analysis_finding(data->analysis, row->index);

    return pp_value_of_text(G_STRUCT_MEMBER(const char *, finding, offset));
}

static PpValue
get_finding_number(const PpData *data, const PpRow *row, int offset)
{
    const PpFinding *finding = pp_analysis_finding(data->analysis, row->index);

    return pp_value_of_number(G_STRUCT_MEMBER(double, finding, offset));
}

static PpValue
get_basis(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    static const char *const names[] = {
        [PP_BASIS_MEASURED] = "Measured",
        [PP_BASIS_MISSING] = "Missing",
        [PP_BASIS_STATIC_ESTIMATE] = "Static estimate",
        [PP_BASIS_DESCRIPTION] = "Observed",
    };

    return pp_value_of_text(names[pp_analysis_finding(data->analysis, row->index)->basis]);
}

static PpValue
get_rank(G_GNUC_UNUSED const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    return pp_value_of_number(row->index + 1);
}

static const PpVariable finding_variables[] = {
    { "rank", get_rank, 0, 0 },
    { "rule", get_finding_text, offsetof(PpFinding, rule), 0 },
    { "basis", get_basis, 0, 0 },
    { "claim", get_finding_text, offsetof(PpFinding, title), 0 },
    { "text", get_finding_text, offsetof(PpFinding, text), 0 },
    { "action", get_finding_text, offsetof(PpFinding, action), 0 },
    { "place", get_finding_text, offsetof(PpFinding, place), 0 },
    { "evidence", get_finding_text, offsetof(PpFinding, evidence), 0 },
    { "caveat", get_finding_text, offsetof(PpFinding, caveat), 0 },
    { "figure", get_finding_text, offsetof(PpFinding, figure), 0 },
    { "saved-time", get_finding_number, offsetof(PpFinding, saved_time), PP_VARIABLE_TIME },
    { "speedup", get_finding_number, offsetof(PpFinding, speedup), PP_VARIABLE_DECIMALS },
    { "lower-speedup", get_finding_number, offsetof(PpFinding, lower_speedup),
      PP_VARIABLE_DECIMALS },
    { 0 },
};

const PpRowSource pp_findings_source = {
    .name = "findings",
    .noun = "finding",
    .list = list_findings,
    .variables = { finding_variables },
    .is_prose = TRUE,
};

enum {
    LABEL,
    VALUE,
    VERDICT,
};

static void
list_key_figures(const PpData *data, GArray *rows)
{
    pp_rows_add_range(rows, data->analysis->key_figures->len, PP_NONE);
}

static PpValue
get_key_figure(const PpData *data, const PpRow *row, int field)
{
    const PpKeyFigure *figure =
        &g_array_index(data->analysis->key_figures, PpKeyFigure, row->index);

    return field == VERDICT ? pp_value_of_truth(figure->is_finding)
                            : pp_value_of_text(field == LABEL ? figure->label : figure->value);
}

static const PpVariable key_figure_variables[] = {
    { "label", get_key_figure, LABEL, 0 },
    { "value", get_key_figure, VALUE, 0 },
    { "is-finding", get_key_figure, VERDICT, 0 },
    { 0 },
};

const PpRowSource pp_key_figures_source = {
    .name = "key-figures",
    .noun = "key figure",
    .list = list_key_figures,
    .variables = { key_figure_variables },
    .is_prose = TRUE,
};

static void
list_checks(const PpData *data, GArray *rows)
{
    pp_rows_add_range(rows, data->analysis->checks->len, PP_NONE);
}

static PpValue
get_check(const PpData *data, const PpRow *row, int field)
{
    static const char *const results[] = {
        [PP_CHECK_PASS] = "pass",
        [PP_CHECK_FAIL] = "fail",
        [PP_CHECK_UNKNOWN] = "unknown",
    };
    const PpCheck *check = &g_array_index(data->analysis->checks, PpCheck, row->index);
    const char *const texts[] = {
        [LABEL] = check->label, [VALUE] = check->value, [VERDICT] = results[check->result]
    };

    return pp_value_of_text(texts[field]);
}

static const PpVariable check_variables[] = {
    { "label", get_check, LABEL, 0 },
    { "value", get_check, VALUE, 0 },
    { "result", get_check, VERDICT, 0 },
    { 0 },
};

const PpRowSource pp_checks_source = {
    .name = "checks",
    .noun = "check",
    .list = list_checks,
    .variables = { check_variables },
    .is_prose = TRUE,
};

static void
list_caveats(const PpData *data, GArray *rows)
{
    pp_rows_add_range(rows, data->analysis->caveats->len, PP_NONE);
}

static PpValue
get_caveat(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    return pp_value_of_text(data->analysis->caveats->pdata[row->index]);
}

static const PpVariable caveat_variables[] = {
    { "text", get_caveat, 0, 0 },
    { 0 },
};

const PpRowSource pp_caveats_source = {
    .name = "caveats",
    .noun = "caveat",
    .list = list_caveats,
    .variables = { caveat_variables },
    .is_prose = TRUE,
};
