/* ---- Undo ---- */

/* The last `room` positions, in memory of yours: `pt_position kept[100]; pt_undo_stack stack = {kept, 100, 0, 0};` */
typedef struct {
    pt_position *positions;
    int32_t room;  /* of `positions`; 1 or more */
    int32_t count; /* how many undos there are */
    int32_t next;  /* where the next position goes */
} pt_undo_stack;

/* Keeps the position from before a move or an edit. A full stack forgets its oldest. */
static inline void pt_remember(pt_undo_stack *stack, const pt_position *position) {
    stack->positions[stack->next] = *position;
    stack->next = (stack->next + 1) % stack->room;
    if (stack->count < stack->room)
        stack->count++;
}

/* Goes back to the position that was kept last, and gives 1; or 0 if there is none. */
static inline int pt_undo(pt_undo_stack *stack, pt_position *position) {
    if (!stack->count)
        return 0;
    stack->count--;
    stack->next = (stack->next + stack->room - 1) % stack->room;
    *position = stack->positions[stack->next];
    return 1;
}
