extends: patient-pairs
name: Patient Pairs (Open)
description: Patient Pairs with every card face up.
tableau: {face_down: false}
