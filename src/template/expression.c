#include "template/expression.h"

#include "template/evaluation.h"

enum {
    LONGEST_EXPRESSION = 2000
};

typedef struct {
    const PpExpressionContext *context;
    PpExpression *expression;
    const char *at;
    gboolean wants_operand;
    GError **error;
} Scan;

static void
ignore_error(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const xmlError *problem)
{
}

xmlXPathContext *
pp_xpath_context_new(void)
{
    xmlXPathContext *context = xmlXPathNewContext(NULL);

    /* The handler's error became const in libxml2 2.12. */
    context->error = (xmlStructuredErrorFunc)ignore_error;
    return context;
}

static gsize
name_length(const char *text)
{
    gsize length = 0;

    if (g_ascii_isalpha(*text) || *text == '_') {
        while (g_ascii_isalnum(text[length]) || text[length] == '_' || text[length] == '-' ||
               text[length] == '.') {
            length++;
        }
    }
    return length;
}

gboolean
pp_is_variable_name(const char *text)
{
    return *text != '\0' && text[name_length(text)] == '\0';
}

/* Just past the string that opens at `quote`, or at the end of the text. */
static const char *
skip_string(const char *quote)
{
    const char *end = strchr(quote + 1, *quote);

    return end != NULL ? end + 1 : quote + strlen(quote);
}

static const char *
skip_token_start(const char *at)
{
    return *at == '\'' || *at == '"' ? skip_string(at) : at + 1;
}

/* Looks for `name` or, given `names`, collects them all. */
static const PpVariable *
search_list(const PpVariable *list, const char *name, GPtrArray *names)
{
    for (; list != NULL && list->name != NULL; list++) {
        if (names != NULL) {
            g_ptr_array_add(names, (gpointer)list->name);
        } else if (name != NULL && *list->name == *name && g_str_equal(list->name, name)) {
            return list;
        }
    }
    return NULL;
}

static const PpVariable *
search_source(const PpRowSource *source, const char *name, GPtrArray *names)
{
    const PpVariable *found =
        source->list != NULL ? search_list(pp_position_variables, name, names) : NULL;

    for (guint i = 0; i < PP_VARIABLE_LISTS && found == NULL; i++) {
        found = search_list(source->variables[i], name, names);
    }
    return found;
}

static GPtrArray *
names_in_reach(const PpScope *scope)
{
    GPtrArray *names = g_ptr_array_new();

    for (; scope != NULL; scope = scope->outer) {
        if (scope->source != NULL) {
            search_source(scope->source, NULL, names);
        } else {
            g_ptr_array_add(names, (gpointer)scope->name);
        }
    }
    search_source(&pp_global_source, NULL, names);
    return names;
}

static const PpScope *
find_value(const PpScope *scope, const char *name)
{
    while (scope != NULL && g_strcmp0(scope->name, name) != 0) {
        scope = scope->outer;
    }
    return scope;
}

/* The scope that has the name, or NULL for a global and for an unknown name. */
static const PpScope *
resolve(const PpScope *scope, PpReference *reference)
{
    for (; scope != NULL; scope = scope->outer) {
        reference->variable =
            scope->source != NULL ? search_source(scope->source, reference->name, NULL) : NULL;
        if (reference->variable != NULL || g_strcmp0(scope->name, reference->name) == 0) {
            reference->slot = scope->slot;
            reference->formula = scope->formula;
            return scope;
        }
    }
    reference->slot = PP_NONE;
    reference->variable = search_source(&pp_global_source, reference->name, NULL);
    return NULL;
}

static gboolean
refuse(const Scan *scan, const char *advice)
{
    g_autofree char *text = pp_text_shorten(scan->expression->text, 80);

    return pp_fail_at(scan->error, PP_ERROR_PARSE, scan->context->place,
                      "cannot read the expression \"%s\"; %s", text, advice);
}

static gboolean
refuse_variable(const Scan *scan, const char *name)
{
    PpPlace place = scan->context->place;
    const char *minus = strrchr(name, '-');

    if (minus != NULL && (minus[1] == '\0' || g_ascii_isdigit(minus[1]))) {
        g_autofree char *operand = g_strndup(name, (gsize)(minus - name));
        PpReference reference = { .name = operand };

        if (resolve(scan->context->scope, &reference) != NULL || reference.variable != NULL) {
            return refuse(scan, "put a space before a minus sign");
        }
    }
    g_autoptr(GString) owners = g_string_new(NULL);

    for (const PpRowSource *const *source = pp_row_sources; *source != NULL; source++) {
        if (search_source(*source, name, NULL) != NULL) {
            g_string_append_printf(owners, "%s%s", owners->len > 0 ? ", " : "", (*source)->name);
        }
    }
    return pp_fail_unknown(scan->error, place, name, names_in_reach(scan->context->scope),
                           "there is no variable $%s here%s%s%s", name,
                           owners->len > 0 ? " (only in rows of " : "", owners->str,
                           owners->len > 0 ? ")" : "");
}

static gboolean
scan_variable(Scan *scan, const char *name)
{
    PpExpression *expression = scan->expression;
    PpReference reference = { .name = name };
    const PpScope *scope = resolve(scan->context->scope, &reference);

    if (scope == NULL && reference.variable == NULL) {
        return refuse_variable(scan, name);
    }
    if (scope != NULL && scope->source != NULL && find_value(scope, name) != NULL) {
        return pp_fail_at(scan->error, PP_ERROR_PARSE, scan->context->place,
                          "$%s is both a variable of %s and your own; rename your <let> or <param>",
                          name, scope->source->name);
    }
    const char *next = scan->at + strspn(scan->at, " ");

    /* To XPath the text 'no' is true, so such a comparison would say the opposite. */
    if (scope != NULL && scope->is_flag && (*next == '=' || *next == '!')) {
        return pp_fail_at(scan->error, PP_ERROR_PARSE, scan->context->place,
                          "$%s is a condition already; write $%s or not($%s)", name, name, name);
    }
    expression->needs_table_row |= scope != NULL && scope->needs_table_row;
    expression->references[expression->reference_count++] = reference;
    return TRUE;
}

static guint
count_arguments(const char *open)
{
    const char *at = open + 1 + strspn(open + 1, " ");
    guint count = *at != ')';

    for (guint depth = 1; *at != '\0' && depth > 0; at = skip_token_start(at)) {
        depth += *at == '(';
        depth -= *at == ')';
        count += *at == ',' && depth == 1;
    }
    return count;
}

static gboolean
scan_call(Scan *scan, const char *name, const char *open)
{
    const PpTemplateFunction *function = pp_template_function_find(name);
    PpPlace place = scan->context->place;

    if (g_str_equal(name, "count") || g_str_equal(name, "sum")) {
        return refuse(scan, "add up rows with <let name=\"...\" of=\"loops\" sum=\"...\"/>");
    }
    if (function == NULL) {
        GPtrArray *names = g_ptr_array_new();

        for (function = pp_template_functions; function->name != NULL; function++) {
            g_ptr_array_add(names, (gpointer)function->name);
        }
        return pp_fail_unknown(scan->error, place, name, names, "there is no function %s()", name);
    }
    guint count = count_arguments(open);

    if (count < function->least || count > function->most) {
        gboolean is_few = count < function->least;
        const char *bound = is_few ? "at least " : "at most ";

        return pp_fail_at(scan->error, PP_ERROR_PARSE, place, "%s() is given %s; give it %s%u",
                          name, pp_count(count, "argument").text,
                          function->least == function->most ? "" : bound,
                          is_few ? function->least : function->most);
    }
    const char *first = open + 1 + strspn(open + 1, " ");

    if (function->takes_figure && (*first == '\'' || *first == '"')) {
        g_autofree char *kind = g_strndup(first + 1, strcspn(first + 1, "'\""));

        return pp_figure_kind_check(kind, place, scan->error);
    }
    return TRUE;
}

static gboolean
scan_word(Scan *scan, const char *word)
{
    static const char *const operators[] = { "and", "or", "div", "mod", NULL };
    const char *next = scan->at + strspn(scan->at, " ");
    PpReference reference = { .name = word };

    if (!scan->wants_operand) {
        scan->wants_operand = TRUE;
        return g_strv_contains(operators, word) ||
               refuse(scan, "join its parts with and, or, div, mod or a sign");
    }
    if (*next == '(') {
        return scan_call(scan, word, next);
    }
    gboolean is_variable =
        resolve(scan->context->scope, &reference) != NULL || reference.variable != NULL;

    if (is_variable) {
        return pp_fail_at(scan->error, PP_ERROR_PARSE, scan->context->place,
                          "\"%s\" lacks its $; write $%s", word, word);
    }
    return pp_fail_unknown(scan->error, scan->context->place, word,
                           names_in_reach(scan->context->scope),
                           "\"%s\" has neither the quotes of a text nor the $ of a variable", word);
}

static gboolean
scan_sign(Scan *scan)
{
    char sign = *scan->at++;

    if (sign == '/') {
        return refuse(scan, "divide with div");
    }
    if (sign == '&' || sign == '|') {
        return refuse(scan, "join conditions with \"and\" and \"or\"");
    }
    if (sign == '=' && *scan->at == '=') {
        return refuse(scan, "compare with a single =");
    }
    if (strchr("()+-*=!<>,", sign) == NULL || (sign == '*' && scan->wants_operand)) {
        return refuse(scan, "use only variables, numbers, 'texts', functions and operators");
    }
    scan->wants_operand = sign != ')';
    return TRUE;
}

static gboolean
scan_token(Scan *scan)
{
    const char *at = scan->at;
    gboolean is_variable = *at == '$';
    gsize length = name_length(at + is_variable);

    if (length > 0) {
        const char *name =
            pp_arena_copy(scan->context->template->arena, at + is_variable, (gssize)length);

        scan->at += length + (gsize)is_variable;
        scan->wants_operand &= !is_variable;
        return is_variable ? scan_variable(scan, name) : scan_word(scan, name);
    }
    if (*at == '\'' || *at == '"') {
        scan->at = skip_string(at);
    } else if (g_ascii_isdigit(at[*at == '.'])) {
        scan->at += strspn(at, "0123456789.");
    } else {
        return scan_sign(scan);
    }
    scan->wants_operand = FALSE;
    return TRUE;
}

static gboolean
compile_xpath(const Scan *scan)
{
    PpExpression *expression = scan->expression;

    if (*expression->text == '$' && pp_is_variable_name(expression->text + 1)) {
        return TRUE;
    }
    if (!scan->wants_operand) {
        expression->xpath =
            xmlXPathCtxtCompile(scan->context->xpath, (const xmlChar *)expression->text);
    }
    if (expression->xpath == NULL) {
        return refuse(scan, "check that no operand, quote or parenthesis is missing");
    }
    g_ptr_array_add(scan->context->template->xpaths, expression->xpath);
    return TRUE;
}

const PpExpression *
pp_expression_compile(const PpExpressionContext *context, const char *text, GError **error)
{
    PpArena *arena = context->template->arena;
    PpExpression *expression = pp_arena_new0(arena, PpExpression, 1);
    gsize variables = 0;

    expression->text = g_strstrip(pp_arena_keep(arena, pp_text_clean(text)));
    expression->place = context->place;
    for (const char *at = expression->text; *at != '\0'; at++) {
        variables += *at == '$';
    }
    expression->references = pp_arena_new0(arena, PpReference, variables);

    Scan scan = { context, expression, expression->text, TRUE, error };
    gboolean is_sound = strlen(expression->text) <= LONGEST_EXPRESSION ||
                        refuse(&scan, "it is over 2,000 characters long, so split it with <let>");

    while (is_sound && *scan.at != '\0') {
        is_sound = scan_token(&scan);
        scan.at += strspn(scan.at, " ");
    }
    return is_sound && compile_xpath(&scan) ? expression : NULL;
}

/* Reads up to the next expression. Doubled braces stand for single ones. */
static const char *
read_literal(const PpExpressionContext *context, const char **at)
{
    g_autoptr(GString) literal = g_string_new(NULL);
    const char *text = *at;

    for (; *text != '\0' && (*text != '{' || text[1] == '{'); text++) {
        g_string_append_c(literal, *text);
        text += (*text == '{' || *text == '}') && text[1] == *text;
    }
    *at = text;
    return pp_arena_keep(context->template->arena, pp_text_clean(literal->str));
}

static const PpExpression *
read_braced(const PpExpressionContext *context, const char **at, GError **error)
{
    const char *end = *at;

    while (*end != '\0' && *end != '}') {
        end = skip_token_start(end);
    }
    if (*end == '\0') {
        pp_fail_at(error, PP_ERROR_PARSE, context->place,
                   "a { is never closed; end the expression with }, or write {{ for a brace");
        return NULL;
    }
    g_autofree char *text = g_strndup(*at + 1, (gsize)(end - *at - 1));

    *at = end + 1;
    return pp_expression_compile(context, text, error);
}

gboolean
pp_text_compile(const PpExpressionContext *context, const char *text, const PpPiece **pieces,
                GError **error)
{
    PpExpressionContext here = *context;
    PpPiece *first = NULL;

    for (PpPiece **link = &first; *text != '\0'; link = &(*link)->next) {
        const char *start = text;
        PpPiece *piece = pp_arena_new0(context->template->arena, PpPiece, 1);

        *link = piece;
        if (*text != '{' || text[1] == '{') {
            piece->literal = read_literal(&here, &text);
        } else {
            piece->expression = read_braced(&here, &text, error);
            if (piece->expression == NULL) {
                return FALSE;
            }
        }
        for (; start < text; start++) {
            here.place.line += *start == '\n';
        }
    }
    *pieces = first;
    return TRUE;
}
