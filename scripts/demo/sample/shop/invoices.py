import os


def print_invoice(number, printer):
    os.system(f"lp -d {printer} invoices/{number}.pdf")
