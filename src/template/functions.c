/* The functions that expressions may call. Those that print a number keep a missing one missing. */
#include "analyse/wording.h"
#include "template/evaluation.h"

static PpValue
printed(PpEvaluation *evaluation, double number, PpNumeral numeral)
{
    return isnan(number)
               ? pp_missing()
               : pp_value_of_text(pp_arena_copy(evaluation->data.arena, numeral.text, -1));
}

static int
whole(PpValue value, int fallback, int most)
{
    return (int)fmin(fmax(pp_or(pp_value_number(value), fallback), 0), most);
}

static PpValue
call_fixed(PpEvaluation *evaluation, const PpValue *arguments)
{
    double number = pp_value_number(arguments[0]);

    return printed(evaluation, number, pp_fixed(number, whole(arguments[1], 0, 9)));
}

static PpValue
call_percent(PpEvaluation *evaluation, const PpValue *arguments)
{
    double number = pp_value_number(arguments[0]);
    PpNumeral numeral = pp_fixed(number, whole(arguments[1], 2, 9));

    g_strlcat(numeral.text, "%", sizeof numeral.text);
    return printed(evaluation, number, numeral);
}

static PpValue
call_rough_percent(PpEvaluation *evaluation, const PpValue *arguments)
{
    double number = pp_value_number(arguments[0]);

    return printed(evaluation, number, pp_rough_percent(number));
}

static PpValue
call_speedup(PpEvaluation *evaluation, const PpValue *arguments)
{
    double number = pp_value_number(arguments[0]);

    return printed(evaluation, number, pp_speedup(number));
}

static PpValue
call_duration(PpEvaluation *evaluation, const PpValue *arguments)
{
    const PpData *data = &evaluation->data;
    double time = pp_value_number(arguments[0]);

    return pp_value_of_text(
        isnan(time) ? NULL
                    : pp_say_time(data->arena, pp_data_breakdown(data, &data->focus)->run, time));
}

static const char *
text_of(PpEvaluation *evaluation, PpValue value)
{
    return pp_value_print(value, evaluation->data.arena);
}

static PpValue
call_plural(PpEvaluation *evaluation, const PpValue *arguments)
{
    PpValue count = pp_value_of_number(pp_value_number(arguments[0]));
    gboolean is_irregular = count.number != 1 && arguments[2].kind != PP_VALUE_MISSING;

    if (count.kind == PP_VALUE_MISSING) {
        return count;
    }
    return pp_value_of_text(pp_arena_printf(evaluation->data.arena, "%s %s%s",
                                            text_of(evaluation, count),
                                            text_of(evaluation, arguments[is_irregular ? 2 : 1]),
                                            count.number == 1 || is_irregular ? "" : "s"));
}

/* Takes the text. */
static PpValue
changed_text(PpEvaluation *evaluation, PpValue original, char *text)
{
    pp_arena_keep(evaluation->data.arena, text);
    return pp_value_is_blank(original) ? original : pp_value_of_text(text);
}

static PpValue
call_shorten(PpEvaluation *evaluation, const PpValue *arguments)
{
    g_autofree char *plain = pp_rich_plain(text_of(evaluation, arguments[0]));

    return changed_text(evaluation, arguments[0],
                        pp_text_shorten(plain, (guint)whole(arguments[1], 0, G_MAXINT)));
}

static PpValue
call_upper(PpEvaluation *evaluation, const PpValue *arguments)
{
    return changed_text(evaluation, arguments[0],
                        g_ascii_strup(text_of(evaluation, arguments[0]), -1));
}

static PpValue
call_has(G_GNUC_UNUSED PpEvaluation *evaluation, const PpValue *arguments)
{
    return pp_value_of_truth(!pp_value_is_blank(arguments[0]));
}

static PpValue
call_is_heading(PpEvaluation *evaluation, const PpValue *arguments)
{
    return pp_value_of_truth(
        g_hash_table_contains(evaluation->headings, text_of(evaluation, arguments[0])));
}

static PpValue
call_first(G_GNUC_UNUSED PpEvaluation *evaluation, const PpValue *arguments)
{
    PpValue value = arguments[0];

    for (guint i = 1; i < PP_MOST_ARGUMENTS && pp_value_is_blank(value); i++) {
        value = arguments[i].kind != PP_VALUE_MISSING ? arguments[i] : value;
    }
    return value;
}

static PpValue
call_choose(G_GNUC_UNUSED PpEvaluation *evaluation, const PpValue *arguments)
{
    return arguments[pp_value_is_true(arguments[0]) ? 1 : 2];
}

static PpValue
call_min(G_GNUC_UNUSED PpEvaluation *evaluation, const PpValue *arguments)
{
    double a = pp_value_number(arguments[0]);
    double b = pp_value_number(arguments[1]);

    return pp_value_of_number(isnan(a) || a < b ? a : b);
}

static PpValue
call_max(G_GNUC_UNUSED PpEvaluation *evaluation, const PpValue *arguments)
{
    double a = pp_value_number(arguments[0]);
    double b = pp_value_number(arguments[1]);

    return pp_value_of_number(isnan(a) || a > b ? a : b);
}

static PpValue
call_abs(G_GNUC_UNUSED PpEvaluation *evaluation, const PpValue *arguments)
{
    return pp_value_of_number(fabs(pp_value_number(arguments[0])));
}

#define XPATH(text, fewest, greatest) .name = text, .least = fewest, .most = greatest
#define OURS(text, fewest, greatest, function) XPATH(text, fewest, greatest), .call = function

const PpTemplateFunction pp_template_functions[] = {
    { OURS("choose", 2, 3, call_choose) },
    { OURS("first", 2, 3, call_first) },
    { OURS("has", 1, 1, call_has) },
    { OURS("fixed", 1, 2, call_fixed) },
    { OURS("percent", 1, 2, call_percent) },
    { OURS("rough-percent", 1, 1, call_rough_percent) },
    { OURS("speedup", 1, 1, call_speedup) },
    { OURS("duration", 1, 1, call_duration) },
    { OURS("plural", 2, 3, call_plural) },
    { OURS("shorten", 2, 2, call_shorten) },
    { OURS("upper", 1, 1, call_upper) },
    { OURS("min", 2, 2, call_min) },
    { OURS("max", 2, 2, call_max) },
    { OURS("abs", 1, 1, call_abs) },
    { OURS("can-draw", 1, 3, pp_call_can_draw), .takes_figure = TRUE },
    { OURS("is-drawn", 1, 3, pp_call_is_drawn), .takes_figure = TRUE },
    { OURS("has-source", 0, 0, pp_call_has_source) },
    { OURS("is-heading", 1, 1, call_is_heading) },
    { OURS("figure-title", 1, 3, pp_call_figure_title), .takes_figure = TRUE },
    { OURS("figure-subtitle", 1, 3, pp_call_figure_subtitle), .takes_figure = TRUE },
    { XPATH("not", 1, 1) },
    { XPATH("true", 0, 0) },
    { XPATH("false", 0, 0) },
    { XPATH("boolean", 1, 1) },
    { XPATH("number", 1, 1) },
    { XPATH("round", 1, 1) },
    { XPATH("floor", 1, 1) },
    { XPATH("ceiling", 1, 1) },
    { XPATH("string", 1, 1) },
    { XPATH("concat", 2, 16) },
    { XPATH("contains", 2, 2) },
    { XPATH("starts-with", 2, 2) },
    { XPATH("substring", 2, 3) },
    { XPATH("substring-before", 2, 2) },
    { XPATH("substring-after", 2, 2) },
    { XPATH("string-length", 1, 1) },
    { XPATH("normalize-space", 1, 1) },
    { XPATH("translate", 3, 3) },
    { 0 },
};

const PpTemplateFunction *
pp_template_function_find(const char *name)
{
    const PpTemplateFunction *function = pp_template_functions;

    while (function->name != NULL && !g_str_equal(function->name, name)) {
        function++;
    }
    return function->name != NULL ? function : NULL;
}
