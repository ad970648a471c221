#include "template/evaluation.h"

#include <libxml/xpathInternals.h>

#include "base/limits.h"
#include "template/files.h"

enum {
    /* Text counts towards the limit too, or doubling it a few times would fill the memory. */
    BYTES_PER_NODE = 32
};

static xmlXPathObject *
to_xpath(PpValue value)
{
    switch (value.kind) {
    case PP_VALUE_MISSING:
        return xmlXPathNewNodeSet(NULL);
    case PP_VALUE_TEXT:
        return xmlXPathNewCString(value.text);
    case PP_VALUE_TRUTH:
        return xmlXPathNewBoolean(value.number != 0);
    default:
        return xmlXPathNewFloat(value.number);
    }
}

static gboolean
text_fits(PpEvaluation *evaluation, gsize length, PpPlace place)
{
    return evaluation->error == NULL &&
           (length <= PP_MAX_LINE_BYTES ||
            pp_fail_at(&evaluation->error, PP_ERROR_LIMIT, place,
                       "a text grows past the limit of %d MiB; repeat less in it",
                       (int)(PP_MAX_LINE_BYTES >> 20)));
}

static const char *
keep_text(PpEvaluation *evaluation, const char *text, PpPlace place)
{
    gsize length = strlen(text);

    return text_fits(evaluation, length, place) &&
                   pp_spend(evaluation, length / BYTES_PER_NODE, place)
               ? pp_arena_copy(evaluation->data.arena, text, (gssize)length)
               : "";
}

/* Takes the object. */
static PpValue
from_xpath(PpEvaluation *evaluation, xmlXPathObject *object)
{
    PpValue value = pp_missing();

    if (object->type == XPATH_NUMBER) {
        value = pp_value_of_number(object->floatval);
    } else if (object->type == XPATH_BOOLEAN) {
        value = pp_value_of_truth(object->boolval);
    } else if (object->type == XPATH_STRING) {
        value = pp_value_of_words(
            keep_text(evaluation, (const char *)object->stringval, evaluation->expression->place));
    }
    xmlXPathFreeObject(object);
    return value;
}

static xmlXPathObject *
look_up_variable(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *uri)
{
    PpEvaluation *evaluation = data;
    const PpExpression *expression = evaluation->expression;

    for (guint i = 0; i < expression->reference_count; i++) {
        if (g_str_equal(expression->references[i].name, (const char *)name)) {
            return to_xpath(evaluation->arguments[i]);
        }
    }
    return NULL;
}

static void
call_function(xmlXPathParserContext *parser, int count)
{
    PpEvaluation *evaluation = parser->context->funcLookupData;
    const PpTemplateFunction *function =
        pp_template_function_find((const char *)parser->context->function);
    PpValue arguments[PP_MOST_ARGUMENTS];

    for (int i = PP_MOST_ARGUMENTS - 1; i >= 0; i--) {
        arguments[i] = i < count ? from_xpath(evaluation, valuePop(parser)) : pp_missing();
    }
    valuePush(parser, to_xpath(evaluation->error == NULL ? function->call(evaluation, arguments)
                                                         : pp_missing()));
}

static xmlXPathFunction
look_up_function(G_GNUC_UNUSED void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *uri)
{
    const PpTemplateFunction *function = pp_template_function_find((const char *)name);

    return function != NULL && function->call != NULL ? call_function : NULL;
}

void
pp_evaluation_init(PpEvaluation *evaluation, const PpTemplate *template,
                   const PpTemplateInput *input, PpDocument *document)
{
    *evaluation = (PpEvaluation){
        .document = document,
        .slots = g_new0(PpSlot, template->slot_count),
        .xpath = pp_xpath_context_new(),
        .block = document->body,
        .headings = g_hash_table_new(g_str_hash, g_str_equal),
        .figures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    pp_data_init(&evaluation->data, input, document->arena);
    xmlXPathRegisterVariableLookup(evaluation->xpath, look_up_variable, evaluation);
    xmlXPathRegisterFuncLookup(evaluation->xpath, look_up_function, evaluation);
}

void
pp_evaluation_clear(PpEvaluation *evaluation)
{
    pp_source_tree_free(evaluation->source_tree);
    xmlXPathFreeContext(evaluation->xpath);
    g_hash_table_unref(evaluation->headings);
    g_hash_table_unref(evaluation->figures);
    g_free(evaluation->slots);
    pp_data_clear(&evaluation->data);
}

gboolean
pp_spend(PpEvaluation *evaluation, gsize nodes, PpPlace place)
{
    evaluation->nodes += nodes;
    evaluation->last_place = place.file != NULL ? place : evaluation->last_place;
    return evaluation->error == NULL &&
           (evaluation->nodes <= PP_MAX_TEMPLATE_NODES ||
            pp_fail_node_limit(evaluation->last_place, &evaluation->error));
}

static PpValue
position_value(const PpSlot *slot, PpRowField field)
{
    const PpMembers *members = slot->row->members;

    switch (field) {
    case PP_ROW_FIELD_POSITION:
        return pp_value_of_number(slot->position + 1);
    case PP_ROW_FIELD_IS_LAST:
        return pp_value_of_truth(slot->position + 1 == slot->selection->shown);
    case PP_ROW_FIELD_LEFT_OUT:
        return pp_value_of_number(slot->selection->rows->len - slot->selection->shown);
    case PP_ROW_FIELD_GROUP:
        return members != NULL ? members->key : pp_missing();
    default:
        return pp_value_of_number(members != NULL ? members->count : 1);
    }
}

static PpValue
reference_value(PpEvaluation *evaluation, const PpReference *reference)
{
    const PpVariable *variable = reference->variable;

    if (reference->formula != NULL) {
        return pp_spend(evaluation, 1, reference->formula->place)
                   ? pp_evaluate_let(evaluation, reference->formula)
                   : pp_missing();
    }
    if (reference->slot == PP_NONE) {
        return pp_variable_value(variable, &evaluation->data, &evaluation->data.focus);
    }
    const PpSlot *slot = &evaluation->slots[reference->slot];

    if (variable == NULL) {
        return slot->value;
    }
    return variable->get != NULL ? pp_variable_value(variable, &evaluation->data, slot->row)
                                 : position_value(slot, (PpRowField)variable->field);
}

PpValue
pp_evaluate(PpEvaluation *evaluation, const PpExpression *expression)
{
    if (evaluation->error != NULL) {
        return pp_missing();
    }
    if (expression->xpath == NULL) {
        return reference_value(evaluation, &expression->references[0]);
    }
    /* Formulas use XPath too, so all values are ready before it starts on this expression. */
    g_autofree PpValue *arguments = g_new(PpValue, expression->reference_count);

    gsize length = 0;

    for (guint i = 0; i < expression->reference_count; i++) {
        arguments[i] = reference_value(evaluation, &expression->references[i]);
        length += arguments[i].text != NULL ? strlen(arguments[i].text) : 0;
    }
    if (!text_fits(evaluation, length, expression->place)) {
        return pp_missing();
    }
    evaluation->expression = expression;
    evaluation->arguments = arguments;

    xmlXPathObject *result = xmlXPathCompiledEval(expression->xpath, evaluation->xpath);

    if (result != NULL) {
        return from_xpath(evaluation, result);
    }
    if (evaluation->error == NULL) {
        pp_fail_at(&evaluation->error, PP_ERROR_PARSE, expression->place,
                   "cannot work out \"%s\"; split it with <let>", expression->text);
    }
    return pp_missing();
}

static void
append_pieces(PpEvaluation *evaluation, const PpPiece *piece, GString *text)
{
    for (; piece != NULL && evaluation->error == NULL; piece = piece->next) {
        const char *part = piece->expression == NULL
                               ? piece->literal
                               : pp_value_print(pp_evaluate(evaluation, piece->expression),
                                                evaluation->data.arena);

        g_string_append(text, part);
        if (piece->expression != NULL) {
            text_fits(evaluation, text->len, piece->expression->place);
        }
    }
}

PpValue
pp_evaluate_text(PpEvaluation *evaluation, const PpPiece *text)
{
    if (text == NULL) {
        return pp_missing();
    }
    if (text->next == NULL && text->expression != NULL) {
        return pp_evaluate(evaluation, text->expression);
    }
    g_autoptr(GString) joined = g_string_new(NULL);
    /* No literal follows another. */
    const PpPiece *first = text->expression != NULL ? text : text->next;

    append_pieces(evaluation, text, joined);
    return pp_value_of_text(first != NULL
                                ? keep_text(evaluation, joined->str, first->expression->place)
                                : pp_arena_copy(evaluation->data.arena, joined->str, -1));
}

static gboolean
is_style_mark(char byte)
{
    return byte >= '\x01' && byte <= '\x04';
}

/* Leaves one space between words, and none at either end of a line. Without words, nothing. */
static void
collapse_space(GString *text)
{
    gsize length = 0;
    gsize space = G_MAXSIZE; /* a space that no word has followed yet */
    gboolean has_words = FALSE;
    gboolean line_has_words = FALSE;

    for (gsize i = 0; i <= text->len; i++) {
        char byte = text->str[i];

        if (byte == '\n' || byte == '\0') {
            if (space != G_MAXSIZE) {
                memmove(text->str + space, text->str + space + 1, --length - space);
            }
            space = G_MAXSIZE;
            line_has_words = FALSE;
        } else if (byte == ' ') {
            if (!line_has_words || space != G_MAXSIZE) {
                continue;
            }
            space = length;
        } else if (!is_style_mark(byte)) {
            space = G_MAXSIZE;
            has_words = line_has_words = TRUE;
        }
        text->str[length++] = byte;
    }
    g_string_truncate(text, has_words ? length - 1 : 0);
}

const char *
pp_evaluate_content(PpEvaluation *evaluation, const PpStep *step)
{
    GString *outer = evaluation->text;
    g_autoptr(GString) text = g_string_new(NULL);

    evaluation->text = text;
    pp_run_steps(evaluation, step->children);
    evaluation->text = outer;
    collapse_space(text);
    return keep_text(evaluation, text->str, step->place);
}

static gboolean
run_element(PpEvaluation *evaluation, const PpStep *step)
{
    const GPtrArray *blocks = evaluation->block->children;
    guint before = blocks->len;
    gboolean took_effect = step->element->run(evaluation, step);

    if (before > 0 && blocks->len == before && evaluation->text == NULL &&
        evaluation->table == NULL && step->element->run != pp_run_let) {
        ((PpBlock *)blocks->pdata[before - 1])->lost_content = TRUE;
    }
    return took_effect;
}

void
pp_run_steps(PpEvaluation *evaluation, const PpStep *first)
{
    gboolean took_effect = FALSE;

    for (const PpStep *step = first; step != NULL && pp_spend(evaluation, 1, step->place);
         step = step->next) {
        if (step->element == NULL) {
            append_pieces(evaluation, step->text, evaluation->text);
            text_fits(evaluation, evaluation->text->len, step->place);
        } else if (!took_effect || !g_str_equal(step->element->name, "else")) {
            took_effect = run_element(evaluation, step);
        }
    }
}

static PpValue
get_setting(PpEvaluation *evaluation, const PpStep *step, const char *name, double *number)
{
    const PpSetting *setting = pp_step_setting(step, name);
    PpValue value = setting != NULL ? pp_evaluate_text(evaluation, setting->text) : pp_missing();

    if (setting == NULL || pp_value_is_blank(value) || evaluation->error != NULL ||
        !pp_attribute_read(setting->attribute, value, step->place, number, &evaluation->error)) {
        return pp_missing();
    }
    return value;
}

const char *
pp_get_text(PpEvaluation *evaluation, const PpStep *step, const char *name)
{
    double number;
    PpValue value = get_setting(evaluation, step, name, &number);

    return value.kind != PP_VALUE_MISSING ? pp_value_print(value, evaluation->data.arena) : NULL;
}

double
pp_get_number(PpEvaluation *evaluation, const PpStep *step, const char *name, double fallback)
{
    double number = fallback;

    return get_setting(evaluation, step, name, &number).kind != PP_VALUE_MISSING ? number
                                                                                 : fallback;
}

guint
pp_get_count(PpEvaluation *evaluation, const PpStep *step, const char *name, guint fallback)
{
    return (guint)fmin(pp_get_number(evaluation, step, name, fallback), G_MAXUINT);
}
