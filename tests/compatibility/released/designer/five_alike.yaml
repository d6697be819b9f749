description: An income set of five alike.
tables:
  income_sets:
    rows:
      five_alike:
        name: 5 alike
        numbers: {size: 5, alike: yes, payment: 10}
