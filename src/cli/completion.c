/* Answers the scripts in shells/, which so need no list of their own. */
#include "command.h"
#include "option_table.h"

typedef struct {
    const char *typed;
    GString *lines;
} Offers;

static void
offer(Offers *offers, const char *word, const char *meaning)
{
    if (g_str_has_prefix(word, offers->typed)) {
        g_string_append_printf(offers->lines, "%s%s%s\n", word, *meaning != '\0' ? "\t" : "",
                               meaning);
    }
}

static void
offer_values(Offers *offers, const Option *option)
{
    g_auto(GStrv) choices = g_strsplit(option->choices != NULL ? option->choices : "", " ", -1);

    for (char **choice = choices; *choice != NULL; choice++) {
        offer(offers, *choice, "");
    }
}

static void
offer_options(Offers *offers, const Command *command)
{
    for (const Option *option = known_options; option->name != NULL; option++) {
        g_autofree char *word = g_strconcat("--", option->name, NULL);

        if (command_takes(command, option)) {
            offer(offers, word, option->help);
        }
    }
    offer(offers, "--help", "Show the options and examples");
}

/* `words` come after the command's name and before the one that is being typed. */
static void
offer_arguments(Offers *offers, const Command *command, char **words, guint count)
{
    const Option *awaiting_value = NULL;
    gboolean has_operand = FALSE;

    for (guint i = 0; i < count; i++) {
        const Option *option = awaiting_value == NULL ? option_find(words[i]) : NULL;

        has_operand |= awaiting_value == NULL && words[i][0] != '-';
        awaiting_value = option != NULL && option->value != NULL ? option : NULL;
    }
    if (awaiting_value != NULL) {
        offer_values(offers, awaiting_value);
    } else if (offers->typed[0] == '-') {
        offer_options(offers, command);
    } else if (!has_operand && command->operand_choice != NULL) {
        for (unsigned i = 0; command->operand_choice(i) != NULL; i++) {
            offer(offers, command->operand_choice(i), "");
        }
    }
}

ExitStatus
print_completions(const Command *const *commands, char **words)
{
    guint count = g_strv_length(words);
    g_autoptr(GString) lines = g_string_new(NULL);
    Offers offers = { .typed = count > 0 ? words[count - 1] : "", .lines = lines };

    for (; *commands != NULL; commands++) {
        if (count <= 1) {
            offer(&offers, (*commands)->name, (*commands)->summary);
        } else if (g_str_equal((*commands)->name, words[0])) {
            offer_arguments(&offers, *commands, words + 1, count - 2);
        }
    }
    if (count <= 1 && offers.typed[0] == '-') {
        offer(&offers, "--help", "List the commands");
        offer(&offers, "--version", "Show the version");
    }
    return print_bytes(lines->str, lines->len);
}
