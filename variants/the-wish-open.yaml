extends: the-wish
name: The Wish (Open)
description: The Wish with every card face up.
tableau: {face_down: false}
