/* Compiles an element's attributes, and brings the names that it makes into reach. */
#include "template/compiler.h"

enum {
    MOST_NAMES = 1000
};

static gboolean
add_scope(Compiler *compiler, PpScope scope, guint *slot)
{
    PpScope *kept = pp_arena_new0(arena_of(compiler), PpScope, 1);

    scope.outer = compiler->context.scope;
    scope.length = scope.outer != NULL ? scope.outer->length + 1 : 1;
    scope.slot = *slot = compiler->context.template->slot_count++;
    *kept = scope;
    compiler->context.scope = kept;
    return scope.length <= MOST_NAMES ||
           REFUSE(compiler, "over 1,000 names are in reach here; use fewer <let> elements");
}

static gboolean
needs_table_row(const PpPiece *piece)
{
    while (piece != NULL && (piece->expression == NULL || !piece->expression->needs_table_row)) {
        piece = piece->next;
    }
    return piece != NULL;
}

static gboolean
compile_value(const Compiler *compiler, const PpAttribute *attribute, const char *value,
              const PpPiece **text)
{
    const PpExpressionContext *context = &compiler->context;
    double number;

    if (attribute->type >= PP_ATTRIBUTE_TEXT) {
        return pp_text_compile(context, value, text, compiler->error) &&
               (*text == NULL || (*text)->next != NULL || (*text)->literal == NULL ||
                pp_attribute_read(attribute, pp_value_of_text((*text)->literal), context->place,
                                  &number, compiler->error));
    }
    PpPiece *piece = pp_arena_new0(arena_of(compiler), PpPiece, 1);

    *text = piece;
    if (attribute->type == PP_ATTRIBUTE_LITERAL) {
        piece->literal = pp_arena_copy(arena_of(compiler), value, -1);
        return TRUE;
    }
    if (*value == '{') {
        return REFUSE(compiler, "%s is an expression already; remove its braces", attribute->name);
    }
    gboolean is_bare = attribute->type == PP_ATTRIBUTE_KEY && pp_is_variable_name(value);
    g_autofree char *source = g_strconcat(is_bare ? "$" : "", value, NULL);

    piece->expression = pp_expression_compile(context, source, compiler->error);
    return piece->expression != NULL;
}

/* Compiles those of the attributes that are worked out per row, or else the others. */
static gboolean
compile_settings(const Compiler *compiler, const xmlNode *node, const PpAttribute *attribute,
                 gboolean per_row, PpStep *step)
{
    gboolean shapes_table = compiler->content == PP_HOLDS_COLUMNS && !is_element(node, "let") &&
                            !(per_row && is_element(node, "column"));

    for (; attribute->name != NULL; attribute++) {
        const char *value = pp_xml_attribute(node, attribute->name);

        if ((value == NULL || *value == '\0') && attribute->is_required) {
            return REFUSE(compiler, "<%s> lacks its %s; add %s=\"...\"", name_of(node),
                          attribute->name, attribute->name);
        }
        if (value == NULL || attribute->is_per_row != per_row) {
            continue;
        }
        PpSetting *setting = pp_arena_new0(arena_of(compiler), PpSetting, 1);

        *setting = (PpSetting){ .attribute = attribute, .next = step->settings };
        step->settings = setting;
        if (!compile_value(compiler, attribute, value, &setting->text)) {
            return FALSE;
        }
        if (shapes_table && needs_table_row(setting->text)) {
            return REFUSE(compiler,
                          "%s is the same for all rows of the table, so it cannot use a row's "
                          "variable; use that inside the <column>, or in the table's where",
                          attribute->name);
        }
    }
    return TRUE;
}

static void
add_attribute_names(GPtrArray *names, const PpAttribute *attribute)
{
    for (; attribute->name != NULL; attribute++) {
        g_ptr_array_add(names, (gpointer)attribute->name);
    }
}

static void
add_parameter_names(GPtrArray *names, const PpTemplateFile *file)
{
    for (xmlNode *node = xmlDocGetRootElement(file->document)->children; node != NULL;
         node = node->next) {
        if (is_element(node, "param") && pp_xml_attribute(node, "name") != NULL) {
            g_ptr_array_add(names, (gpointer)pp_xml_attribute(node, "name"));
        }
    }
}

static gboolean
check_attribute_names(const Compiler *compiler, const xmlNode *node, const PpElement *element)
{
    g_autoptr(GPtrArray) names = g_ptr_array_sized_new(16);

    add_attribute_names(names, element->attributes);
    if (element->selects_rows) {
        add_attribute_names(names, pp_selection_attributes);
    }
    if (!element->is_part && pp_included_file(node) != NULL) {
        add_parameter_names(names, pp_included_file(node));
    }
    for (const xmlAttr *given = node->properties; given != NULL; given = given->next) {
        const char *name = (const char *)given->name;

        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            return pp_fail_unknown(compiler->error, compiler->context.place, name,
                                   g_steal_pointer(&names), "<%s> has no attribute \"%s\"",
                                   element->name, name);
        }
    }
    return TRUE;
}

static gboolean
compile_source(Compiler *compiler, const xmlNode *node, PpStep *step)
{
    const char *name = pp_xml_attribute(node, "of");
    g_autoptr(GPtrArray) names = g_ptr_array_sized_new(32);

    if (name == NULL) {
        for (const PpAttribute *other = pp_selection_attributes; other->name != NULL; other++) {
            name = pp_xml_attribute(node, other->name) != NULL ? other->name : name;
        }
        return (is_element(node, "let") && name == NULL && !pp_xml_attribute(node, "sum")) ||
               REFUSE(compiler,
                      "<%s> does not say which rows it is of; add of=\"loops\" or the like",
                      name_of(node));
    }
    for (const PpRowSource *const *source = pp_row_sources; *source != NULL; source++) {
        if (g_str_equal((*source)->name, name)) {
            step->source = *source;
            return add_scope(
                compiler,
                (PpScope){ .source = *source, .needs_table_row = is_element(node, "table") },
                &step->row_slot);
        }
        g_ptr_array_add(names, (gpointer)(*source)->name);
    }
    return pp_fail_unknown(compiler->error, compiler->context.place, name, g_steal_pointer(&names),
                           "there are no rows of \"%s\"", name);
}

gboolean
pp_compile_attributes(Compiler *compiler, const xmlNode *node, PpStep *step)
{
    const PpElement *element = step->element;

    if (!check_attribute_names(compiler, node, element) ||
        !compile_settings(compiler, node, element->attributes, FALSE, step)) {
        return FALSE;
    }
    if (element->selects_rows &&
        !(compile_settings(compiler, node, pp_selection_attributes, FALSE, step) &&
          compile_source(compiler, node, step) &&
          compile_settings(compiler, node, pp_selection_attributes, TRUE, step))) {
        return FALSE;
    }
    return compile_settings(compiler, node, element->attributes, TRUE, step);
}

static gboolean
uses_table_row(const PpStep *step)
{
    gboolean uses = needs_table_row(step->text);

    for (const PpSetting *setting = step->settings; setting != NULL; setting = setting->next) {
        uses |= needs_table_row(setting->text);
    }
    for (const PpStep *child = step->children; child != NULL && !uses; child = child->next) {
        uses = uses_table_row(child);
    }
    return uses;
}

gboolean
pp_declare(Compiler *compiler, PpStep *step)
{
    PpScope scope = {
        .name = pp_step_setting(step, "name")->text->literal,
        .formula = step->is_formula ? step : NULL,
        .is_flag = step->is_flag,
        .needs_table_row = step->is_formula && uses_table_row(step),
    };

    if (!pp_is_variable_name(scope.name)) {
        return REFUSE(compiler, "\"%s\" cannot name a variable; use letters, digits and hyphens",
                      scope.name);
    }
    return add_scope(compiler, scope, &step->value_slot);
}
