FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/rpw && /opt/rpw/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home rpw && install --directory --owner rpw --group rpw --mode 700 /data
COPY --from=build /opt/rpw /opt/rpw
ENV PATH=/opt/rpw/bin:$PATH RPW_DATA_DIR=/data PYTHONUNBUFFERED=1
USER rpw
WORKDIR /home/rpw
VOLUME /data
EXPOSE 8000
CMD ["rpw", "serve", "--host", "0.0.0.0"]
