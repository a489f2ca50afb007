// Reading a rule's text, as far as that takes no compiler. `words` are names between spaces.
#ifndef SIM_RULES_CODE_H
#define SIM_RULES_CODE_H

#include "compute/text.h"
#include "input/words.h"
#include "status.h"

#include <shoal/scene.h>

static inline bool is_in_a_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

shoal_status rule_check_text(const char *path, span file, shoal_error *error);

// A word, a whole directive or one other character; empty at the end. Comments are passed over.
span take_token(span *rest);
// All three mind the letters' case.
bool are_same(span a, span b);
bool is_word(span token, const char *word);
bool is_one_of(span token, const char *words);

// Whether the code has any of the words; and any after a dot or an arrow.
bool rule_has_word(span code, const char *words);
bool rule_has_member(span code, const char *words);

// Whether it uses an agent's `state` as one value, as an assignment of it does.
bool rule_takes_whole_state(span code);
// Whether it has a function of this name whose first parameter is an agent.
bool rule_has_function(span code, const char *name);
bool rule_includes_a_file(span code);
// Whether it has `other.state.NAME`, for a variable that it declares as an other_agent.
bool rule_reads_of_others(span code, const char *name);

// ---- names.c

// At file scope.
bool rule_declares(span code, const char *name);
// A rule is compiled with Shoal's kernels, yet may use any name. This appends the lines to put
// before and after it, which rename what both declare to NAME_, and end the life of the rule's
// macros. The scene's `members` are the rule's own names too. `renamed` receives those that are
// renamed. Both are between spaces.
void rule_fence(span code, span members, text *before, text *after, text *renamed);
// After the code. Frees `after`.
void rule_end_fence(text *source, text *after);
// What the fence has added to a name.
const char *rule_renaming(const text *renamed, const char *name);

// ---- halves.c

bool rule_is_for_fluid(span code);
// Appends the code, with blanks in place of what it declares for the other kind of particle.
void rule_take_half(span code, shoal_kind kind, text *half);

// ---- writes.c

// A statement that changes a member of an agent, or of a particle of the fluid.
typedef struct rule_write {
    size_t line;
    span function;         // that holds it
    span variable, member; // as in `self->position.x += 1`
    span component;        // what follows the member: ".x" there
    bool by_pointer;
    // Where it adds to the member or takes from it, as `+=`, `-=` and `= self->position.x + ...`
    // do: the text between the component and the amount, and the amount's sign. Else 0.
    span between;
    char sign;
} rule_write;

// Appends one for each, in the order of the text.
void rule_list_writes(span code, text *writes);

#endif
