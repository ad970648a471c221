/* The elements and attributes of the language. templates/template.rng says the same for editors. */
#include "base/length.h"
#include "base/suggest.h"
#include "template/evaluation.h"
#include "template/page.h"

#define CHOICES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define ATTRIBUTES(...) ((const PpAttribute[]){ __VA_ARGS__, { 0 } })
#define OF_TYPE(text, kind) .name = text, .type = PP_ATTRIBUTE_##kind
#define ONE_OF(text, list) OF_TYPE(text, CHOICE), .choices = list

/* A choice's index is its value in the matching enum. */
const char *const pp_flag_words[] = { "no", "yes", NULL };
static const char *const tones[] = { "plain", "lead", "note", "accent", NULL };
static const char *const alignments[] = { "left", "center", "right", NULL };

#define WEIGHT OF_TYPE("weight", NUMBER)
#define TOP OF_TYPE("top", COUNT)
#define LEVEL OF_TYPE("level", COUNT), .least = 1, .most = 3

const PpAttribute pp_selection_attributes[] = {
    { OF_TYPE("of", LITERAL) },
    { OF_TYPE("where", EXPRESSION), .is_per_row = TRUE },
    { OF_TYPE("group", KEY), .is_per_row = TRUE },
    { OF_TYPE("sort", KEY), .is_per_row = TRUE },
    { ONE_OF("order", CHOICES("ascending", "descending")) },
    { TOP },
    { 0 },
};

static const PpAttribute none[] = { { 0 } };
static const PpAttribute only_weight[] = { { WEIGHT }, { 0 } };

static const PpAttribute report_attributes[] = {
    { ONE_OF("version", CHOICES("1")) },
    { OF_TYPE("page", PAGE) },
    { OF_TYPE("margin", LENGTH) },
    { OF_TYPE("columns", COUNT), .least = 1, .most = 4 },
    { ONE_OF("flow", CHOICES("pages", "fit", "crop")) },
    { OF_TYPE("title", TEXT) },
    { 0 },
};

/* A <figure> has those from "kind" on. */
enum {
    CHART_ONLY_ATTRIBUTES = 3
};

static const PpAttribute chart_attributes[] = {
    { OF_TYPE("title", TEXT) },
    { LEVEL },
    { ONE_OF("once", pp_flag_words) },
    { OF_TYPE("kind", FIGURE), .is_required = TRUE },
    { ONE_OF("of", pp_figure_subjects) },
    { ONE_OF("show", pp_figure_shows) },
    { TOP },
    { ONE_OF("notes", pp_flag_words) },
    { WEIGHT },
    { 0 },
};

static const PpAttribute table_attributes[] = {
    { OF_TYPE("highlight", EXPRESSION), .is_per_row = TRUE },
    { ONE_OF("total", pp_flag_words) },
    { ONE_OF("data", pp_flag_words) },
    { OF_TYPE("noun", TEXT) },
    { WEIGHT },
    { 0 },
};

static const PpAttribute column_attributes[] = {
    { OF_TYPE("label", TEXT) },
    { OF_TYPE("value", EXPRESSION), .is_per_row = TRUE },
    { OF_TYPE("tooltip", EXPRESSION), .is_per_row = TRUE },
    { ONE_OF("tone", tones), .is_per_row = TRUE },
    { OF_TYPE("missing", TEXT), .is_per_row = TRUE },
    { OF_TYPE("unit", TEXT) },
    { OF_TYPE("decimals", COUNT), .most = 9 },
    { ONE_OF("bar", pp_flag_words) },
    { ONE_OF("code", pp_flag_words) },
    { ONE_OF("sum", pp_flag_words) },
    { ONE_OF("running", pp_flag_words) },
    { ONE_OF("wrap", pp_flag_words) },
    { ONE_OF("align", CHOICES("auto", "right")) },
    { ONE_OF("small", pp_flag_words) },
    { ONE_OF("hidden", pp_flag_words) },
    { OF_TYPE("drop", COUNT) },
    { WEIGHT },
    { 0 },
};

#define IS(text, place, content, function)                                                         \
    .name = text, .stands_in = PP_HOLDS_##place, .holds = PP_HOLDS_##content, .run = function
#define IS_PART(text) IS(text, BLOCKS, NOTHING, pp_run_include), .is_part = TRUE

const PpElement pp_elements[] = {
    { IS("report", NOTHING, BLOCKS, pp_run_report), .attributes = report_attributes },
    { IS("part", NOTHING, ANY, NULL), .attributes = none },
    { IS("param", NOTHING, NOTHING, pp_run_let),
      .attributes = ATTRIBUTES({ OF_TYPE("name", LITERAL), .is_required = TRUE },
                               { OF_TYPE("default", TEXT) }) },
    { IS("let", ANY, TEXT, pp_run_let), .selects_rows = TRUE,
      .attributes = ATTRIBUTES({ OF_TYPE("name", LITERAL), .is_required = TRUE },
                               { OF_TYPE("value", EXPRESSION), .is_per_row = TRUE },
                               { OF_TYPE("sum", EXPRESSION), .is_per_row = TRUE }) },
    { IS("if", ANY, ANY, pp_run_if),
      .attributes = ATTRIBUTES({ OF_TYPE("test", EXPRESSION), .is_required = TRUE }) },
    { IS("else", ANY, ANY, pp_run_if), .attributes = ATTRIBUTES({ OF_TYPE("test", EXPRESSION) }) },
    { IS("for-each", ANY, ANY, pp_run_for_each), .selects_rows = TRUE, .attributes = none },
    { IS("include", ANY, NOTHING, pp_run_include),
      .attributes = ATTRIBUTES({ OF_TYPE("file", LITERAL), .is_required = TRUE }) },

    { IS("header", BLOCKS, BLOCKS | PP_HOLDS_TEXT, pp_run_header), .attributes = none },
    { IS("footer", BLOCKS, BLOCKS | PP_HOLDS_TEXT, pp_run_footer), .attributes = none },
    { IS("heading", BLOCKS, TEXT, pp_run_heading),
      .attributes = ATTRIBUTES({ LEVEL }, { WEIGHT }) },
    { IS("p", BLOCKS, TEXT, pp_run_paragraph),
      .attributes =
          ATTRIBUTES({ ONE_OF("tone", tones) }, { ONE_OF("align", alignments) }, { WEIGHT }) },
    { IS("list", BLOCKS, ITEMS, pp_run_list),
      .attributes = ATTRIBUTES({ ONE_OF("bullets", pp_flag_words) }, { WEIGHT }) },
    { IS("item", ITEMS, TEXT, pp_run_paragraph),
      .attributes = ATTRIBUTES({ ONE_OF("tone", tones) }) },
    { IS("stat", BLOCKS, TEXT, pp_run_stat),
      .attributes = ATTRIBUTES({ OF_TYPE("label", TEXT) }, { ONE_OF("tone", tones) }, { WEIGHT }) },
    { IS("rule", BLOCKS, NOTHING, pp_run_rule),
      .attributes = ATTRIBUTES({ ONE_OF("tone", tones) }) },
    { IS("row", BLOCKS, BLOCKS, pp_run_row), .attributes = only_weight },
    { IS("stack", BLOCKS, BLOCKS, pp_run_stack),
      .attributes = ATTRIBUTES({ ONE_OF("together", pp_flag_words) },
                               { ONE_OF("spare", pp_flag_words) }, { WEIGHT }) },
    { IS("page-break", BLOCKS, NOTHING, pp_run_page_break), .attributes = none },
    { IS("image", BLOCKS, NOTHING, pp_run_image),
      .attributes =
          ATTRIBUTES({ OF_TYPE("file", LITERAL), .is_required = TRUE }, { OF_TYPE("alt", TEXT) },
                     { OF_TYPE("height", LENGTH) }, { ONE_OF("align", alignments) }, { WEIGHT }) },
    { IS("logo", BLOCKS, NOTHING, pp_run_image),
      .attributes =
          ATTRIBUTES({ OF_TYPE("height", LENGTH) }, { ONE_OF("align", alignments) }, { WEIGHT }) },
    { IS("source", BLOCKS, NOTHING, pp_run_source),
      .attributes = ATTRIBUTES({ OF_TYPE("lines", COUNT), .least = 1 },
                               { OF_TYPE("context", COUNT), .most = 100 }, { WEIGHT }) },
    { IS("figure", BLOCKS, NOTHING, pp_run_figure),
      .attributes = chart_attributes + CHART_ONLY_ATTRIBUTES },
    { IS("table", BLOCKS, COLUMNS, pp_run_table), .selects_rows = TRUE,
      .attributes = table_attributes },
    { IS("column", COLUMNS, TEXT, pp_run_column), .attributes = column_attributes },

    { IS("b", TEXT, TEXT, pp_run_strong), .attributes = none },
    { IS("code", TEXT, TEXT, pp_run_code), .attributes = none },
    { IS("br", TEXT, NOTHING, pp_run_line_break), .attributes = none },

    { IS_PART("chart"), .attributes = chart_attributes },
    { IS_PART("main-chart"),
      .attributes = ATTRIBUTES({ OF_TYPE("kind", FIGURE) }, { TOP }, { WEIGHT }) },
    { IS_PART("key-figures"), .attributes = only_weight },
    { IS_PART("findings"),
      .attributes = ATTRIBUTES({ TOP }, { ONE_OF("only", CHOICES("actions")) }, { WEIGHT }) },
    { IS_PART("caveats"), .attributes = ATTRIBUTES({ TOP }, { WEIGHT }) },
    { IS_PART("checks"), .attributes = only_weight },
    { IS_PART("spread"), .attributes = only_weight },
    { IS_PART("strides"), .attributes = ATTRIBUTES({ TOP }, { LEVEL }, { WEIGHT }) },
    { IS_PART("hot-source"), .attributes = ATTRIBUTES({ TOP }, { LEVEL }) },
    { IS_PART("facts"), .attributes = none },
    { IS_PART("metrics"), .attributes = none },
    { IS_PART("masthead"), .attributes = ATTRIBUTES({ OF_TYPE("label", TEXT) }) },
    { IS_PART("provenance"), .attributes = none },
    { 0 },
};

const PpVariable pp_position_variables[] = {
    { .name = "position", .field = PP_ROW_FIELD_POSITION },
    { .name = "is-last", .field = PP_ROW_FIELD_IS_LAST },
    { .name = "left-out", .field = PP_ROW_FIELD_LEFT_OUT },
    { .name = "group", .field = PP_ROW_FIELD_GROUP },
    { .name = "members", .field = PP_ROW_FIELD_MEMBERS, .flags = PP_VARIABLE_ADDS },
    { 0 },
};

const PpElement *
pp_element_find(const char *name)
{
    for (const PpElement *element = pp_elements; element->name != NULL; element++) {
        if (g_str_equal(element->name, name)) {
            return element;
        }
    }
    return NULL;
}

const PpSetting *
pp_step_setting(const PpStep *step, const char *name)
{
    const PpSetting *setting = step->settings;

    while (setting != NULL && !g_str_equal(setting->attribute->name, name)) {
        setting = setting->next;
    }
    return setting;
}

const PpExpression *
pp_step_expression(const PpStep *step, const char *name)
{
    const PpSetting *setting = pp_step_setting(step, name);

    return setting != NULL ? setting->text->expression : NULL;
}

gboolean
pp_fail_unknown(GError **error, PpPlace place, const char *typed, GPtrArray *names,
                const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_ptr_array_add(names, NULL);

    g_autofree char *advice = pp_suggest(typed, (const char *const *)names->pdata);

    g_ptr_array_unref(names);
    return pp_fail_at(error, PP_ERROR_PARSE, place, "%s; %s", cause, advice);
}

static gboolean
read_choice(const char *what, const char *const *choices, const char *text, PpPlace place,
            double *number, GError **error)
{
    for (guint i = 0; choices[i] != NULL; i++) {
        if (g_str_equal(choices[i], text)) {
            *number = i;
            return TRUE;
        }
    }
    g_autofree char *advice = pp_suggest(text, choices);

    return pp_fail_at(error, PP_ERROR_PARSE, place, "%s cannot be \"%s\"; %s", what, text, advice);
}

gboolean
pp_figure_kind_check(const char *kind, PpPlace place, GError **error)
{
    g_autofree const char **kinds = pp_figure_kinds();
    double index;

    return read_choice("the kind of figure", kinds, kind, place, &index, error);
}

static gboolean
check_count(const PpAttribute *attribute, const char *text, double count, PpPlace place,
            GError **error)
{
    if (count == floor(count) && count >= attribute->least &&
        (attribute->most == 0 || count <= attribute->most)) {
        return TRUE;
    }
    g_autofree char *range =
        attribute->most > 0 ? g_strdup_printf("to %u", attribute->most) : g_strdup("upwards");

    return pp_fail_at(error, PP_ERROR_PARSE, place,
                      "%s cannot be \"%s\"; give a whole number from %u %s", attribute->name, text,
                      attribute->least, range);
}

gboolean
pp_attribute_read(const PpAttribute *attribute, PpValue value, PpPlace place, double *number,
                  GError **error)
{
    PpNumeral numeral = pp_compact(value.number, 6);
    const char *spelt =
        value.kind == PP_VALUE_TRUTH ? pp_flag_words[value.number != 0] : numeral.text;
    const char *text = value.text != NULL ? value.text : spelt;
    PpPageSetup page = { 0 };

    *number = pp_value_number(value);
    switch (attribute->type) {
    case PP_ATTRIBUTE_CHOICE:
        return read_choice(attribute->name, attribute->choices, text, place, number, error);
    case PP_ATTRIBUTE_FIGURE:
        return pp_figure_kind_check(text, place, error);
    case PP_ATTRIBUTE_COUNT:
        return check_count(attribute, text, *number, place, error);
    case PP_ATTRIBUTE_NUMBER:
        return (*number >= 0.01 && *number <= 1000) ||
               pp_fail_at(error, PP_ERROR_PARSE, place,
                          "%s cannot be \"%s\"; give a number from 0.01 to 1000", attribute->name,
                          text);
    case PP_ATTRIBUTE_LENGTH:
        *number = 0;
        return g_str_equal(text, "0") ||
               (pp_length_parse(text, number) && *number <= PP_LARGEST_PAGE_PT) ||
               pp_fail_at(error, PP_ERROR_PARSE, place,
                          "%s cannot be \"%s\"; give a length such as 12mm or 30pt",
                          attribute->name, text);
    case PP_ATTRIBUTE_PAGE:
        return pp_page_set_size(&page, text, place, error);
    default:
        return TRUE;
    }
}
