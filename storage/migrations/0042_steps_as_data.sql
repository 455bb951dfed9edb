-- Steps were stored as the text that is shown. Now they are a JSON list: see rules/steps.py.
UPDATE house_rules SET steps = steps_as_json(steps);
UPDATE offers SET gives = steps_as_json(gives), takes = steps_as_json(takes);
